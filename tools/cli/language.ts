// The language that the command speaks: that of `--lang`, or else the system's.

import { note, say } from '../js/messages';
import type { Key, Language, Note, Values } from '../js/messages';

const languageOf = (tag: string): Language => (/^zh/i.test(tag) ? 'zh' : 'en');

let language = languageOf(Intl.DateTimeFormat().resolvedOptions().locale);

export function setLanguage(tag: string): void {
  language = languageOf(tag);
}

export const inLanguage = (english: string, chinese: string): string =>
  language === 'zh' ? chinese : english;

export const words = (message: Note): string => say(message, language);

export const t = (key: Key, values?: Values): string => words(note(key, values));
