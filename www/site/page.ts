// What the pages share: the language, storage, and finding elements.
// A page holds its text in both languages, in elements marked `lang`, and site.css shows one of them.
import type { Language } from '../game/host';

const LANGUAGE = 'hitpoly.language';

/** Storage can be forbidden or full. A page then works as before, and forgets. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch (error) {
    console.warn(`Could not save ${key}.`, error);
  }
}

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser gives no 2D canvas.');
  return context;
}

export function loadImage(path: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(path));
    image.src = path;
  });
}

export function language(): Language {
  return document.documentElement.lang === 'zh-CN' ? 'zh' : 'en';
}

function showLanguage(tag: string): void {
  document.documentElement.lang = /^zh/i.test(tag) ? 'zh-CN' : 'en';
  document.title = document.querySelector('title')?.dataset[language()] ?? document.title;
}

export function setLanguage(chosen: Language): void {
  showLanguage(chosen);
  remember(LANGUAGE, chosen);
  // Or a reload would go back to the language in the address.
  const address = new URL(location.href);
  address.searchParams.delete('lang');
  history.replaceState(null, '', address);
}

export function setUpPage(): void {
  const asked = new URLSearchParams(location.search).get('lang');
  showLanguage(asked ?? recall(LANGUAGE) ?? navigator.language);
  if (asked) remember(LANGUAGE, language());
  const button = element('language', HTMLButtonElement);
  button.addEventListener('click', (event) => {
    setLanguage(language() === 'zh' ? 'en' : 'zh');
    // After a click, Space and Enter belong to the game again. A keyboard user keeps their place.
    if (event.detail > 0) button.blur();
  });
}
