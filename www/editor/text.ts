// The editor's language. The choice is shared with the other pages of the site.

import { chinese } from './text-zh';
import { english } from './text-en';

type Language = 'en' | 'zh';

const STORAGE_KEY = 'hitpoly.language';

function remembered(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

const asked = new URLSearchParams(location.search).get('lang') ?? remembered() ?? navigator.language;
let language: Language = asked.toLowerCase().startsWith('zh') ? 'zh' : 'en';

export const t = () => (language === 'zh' ? chinese : english);

/** Fills in every element that has `data-text` (its text) or `data-label` (its tooltip). */
export function showLanguage(): void {
  const labels: Record<string, string> = t().page;
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  document.title = `hitpoly · ${t().page.title}`;
  for (const node of document.querySelectorAll<HTMLElement>('[data-text]')) {
    node.textContent = labels[node.dataset.text!];
  }
  for (const node of document.querySelectorAll<HTMLElement>('[data-label]')) {
    node.title = labels[node.dataset.label!];
    node.setAttribute('aria-label', node.title);
  }
}

export function switchLanguage(): void {
  language = language === 'zh' ? 'en' : 'zh';
  try {
    localStorage.setItem(STORAGE_KEY, language);
  } catch {
    // The address still holds the choice.
  }
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  history.replaceState(null, '', address);
  showLanguage();
}
