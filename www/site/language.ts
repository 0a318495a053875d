// The language of every page of the site, the editor included. `<html lang>` holds it.

import { recall, remember } from './storage';

const KEY = 'hitpoly.language';

const listeners: (() => void)[] = [];

export function language(): 'en' | 'zh' {
  return document.documentElement.lang === 'zh-CN' ? 'zh' : 'en';
}

export function onLanguageChange(listener: () => void): void {
  listeners.push(listener);
}

function show(tag: string): void {
  document.documentElement.lang = /^zh/i.test(tag) ? 'zh-CN' : 'en';
  for (const listener of listeners) listener();
}

export function setLanguage(tag: string): void {
  show(tag);
  remember(KEY, language());
  // Left in the address, it would undo a later choice at Back or a reload. Only without storage is it needed.
  const address = new URL(location.href);
  if (recall(KEY) === language()) address.searchParams.delete('lang');
  else address.searchParams.set('lang', language());
  history.replaceState(null, '', address);
}

/** Starts in the language of `?lang=`, the last one chosen or the browser's, and follows the other pages. */
export function startLanguage(button: HTMLElement): void {
  const asked = new URLSearchParams(location.search).get('lang');
  if (asked) setLanguage(asked);
  else show(recall(KEY) ?? navigator.language);
  const follow = () => show(recall(KEY) ?? language());
  // Back may bring up the page as it was left, without loading it again.
  addEventListener('pageshow', (event) => event.persisted && follow());
  addEventListener('storage', (event) => event.key === KEY && follow());
  button.addEventListener('click', () => setLanguage(language() === 'zh' ? 'en' : 'zh'));
}
