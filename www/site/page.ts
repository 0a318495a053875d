// What the game's page and the playground share.
// A page holds its text in both languages, in elements marked `lang`, and site.css shows one of them.
import type { Library } from '../game/library';
import { language, onLanguageChange, startLanguage } from './language';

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

let jsBuildAttempts = 0;

/** `site` is the path from the page to the site's root. */
export function importJsBuild(site: string): Promise<Library> {
  const address = new URL(`${site}hitpoly-js.js`, location.href);
  // A browser remembers a failed import for as long as the page lives.
  if (jsBuildAttempts++ > 0) address.search = String(jsBuildAttempts);
  return import(address.href);
}

/** Whether a key is for the browser or for the control that has the focus, and so not for the canvas. */
export function isKeyTaken({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isOn = (selector: string) => target instanceof Element && target.matches(selector);
  if (ctrlKey || metaKey || altKey) return true;
  if (code === 'Enter') return isOn('a, button');
  if (code === 'Space') return isOn('button, [type=checkbox]');
  return code.startsWith('Arrow') && isOn('[type=range]');
}

export function setUpPage(): void {
  onLanguageChange(() => {
    document.title = document.querySelector('title')?.dataset[language()] ?? document.title;
  });
  startLanguage(element('language', HTMLButtonElement));
  // After a click the keys belong to the canvas again. A keyboard user keeps their place.
  let isByPointer = false;
  addEventListener('pointerdown', () => (isByPointer = true));
  addEventListener('keydown', () => (isByPointer = false));
  addEventListener('click', () => {
    if (isByPointer && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
