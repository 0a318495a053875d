// The editor's words, in the language of the site.

import { say } from '../../tools/js/messages';
import type { Note } from '../../tools/js/messages';
import { language } from '../site/language';
import { chinese } from './text-zh';
import { english } from './text-en';

/** Text that is put into words each time it is shown, so that it follows a change of language. */
export type Words = () => string;

export const t = () => (language() === 'zh' ? chinese : english);

/** What the tools have to say about a file or a shape. */
export const words = (message: Note) => say(message, language());

/** Fills in every element that has `data-text` (its text) or `data-label` (its tooltip). */
export function showLabels(): void {
  const labels: Record<string, string> = t().page;
  document.title = `hitpoly · ${t().page.title}`;
  for (const node of document.querySelectorAll<HTMLElement>('[data-text]')) {
    node.textContent = labels[node.dataset.text!];
  }
  for (const node of document.querySelectorAll<HTMLElement>('[data-label]')) {
    node.title = labels[node.dataset.label!];
    node.setAttribute('aria-label', node.title);
  }
}
