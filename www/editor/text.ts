// The editor's words, in the language of the site.

import { say } from '../../tools/js/messages';
import type { Note, Values } from '../../tools/js/messages';
import { language } from '../site/language';
import { chinese } from './text-zh';
import { english } from './text-en';

/** Text that is put into words each time it is shown, so that it follows a change of language. */
export type Words = () => string;

export const t = () => (language() === 'zh' ? chinese : english);

/** A parser's own account of a fault is in English. Of that, a Chinese message keeps only the line number. */
function withoutParserText({ key, values }: Note): Note {
  const translated = (name: string, value: Values[string]): Values[string] => {
    if (typeof value === 'object') return [value].flat().map(withoutParserText);
    if (name !== 'detail' || key === 'unexpected') return value;
    const [, line] = /\b(?:line |at (?=\d+:))(\d+)/.exec(String(value)) ?? [];
    return line === undefined ? '' : `第 ${line} 行附近`;
  };
  return {
    key,
    values: Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, translated(name, value)]),
    ),
  };
}

/** What the tools have to say about a file or a shape. */
export function words(message: Note): string {
  return language() === 'zh'
    ? say(withoutParserText(message), 'zh').replaceAll('（）', '')
    : say(message, 'en');
}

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
