// Reads the manual's own text, so that what is tested is what a reader copies.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/run.mjs';

const HEADING_OR_CODE = /^(#+) (.*)$|^```(\w*)\n([^]*?)^```$/gm;

export function allPages() {
  const pagesIn = (folder, options) =>
    readdirSync(join(root, folder), options).filter((name) => name.endsWith('.md'));
  const docs = pagesIn('docs', { recursive: true }).map((name) => `docs/${name.replaceAll('\\', '/')}`);
  return [...pagesIn('.'), ...docs];
}

export const englishPages = () => allPages().filter((page) => !page.endsWith('.zh-CN.md'));

export const chinesePage = (page) => page.replace(/\.md$/, '.zh-CN.md');

export const readPage = (page) => readFileSync(join(root, page), 'utf8');

/** Every block of a page in that language, with the heading that it stands under. */
export function codeBlocks(page, wanted = 'js') {
  let heading;
  const blocks = [];
  for (const [, , title, language, code] of readPage(page).matchAll(HEADING_OR_CODE)) {
    heading = title ?? heading;
    if (language === wanted) blocks.push({ heading, code });
  }
  return blocks;
}

/** What a translation must keep: each heading's level, and each sample without its comments. */
export function structureOf(text) {
  return [...text.matchAll(HEADING_OR_CODE)].map(([, level, , language, code]) => {
    // A block of `text` is what a program prints, which may be in the reader's language.
    if (level || language === 'text') return level ?? language;
    const comment = language === 'sh' ? /(^|\s+)#.*/gm : /(^|\s+)\/\/.*|\/\*[^]*?\*\/|<!--[^]*?-->/gm;
    return `${language}\n${code
      .replace(comment, '')
      .replace(/\n\s*\n/g, '\n')
      .trim()}`;
  });
}

/** What stands between backticks in a page's prose. */
export function codeSpansOf(text) {
  return [...text.replace(/^```[^]*?^```/gm, '').matchAll(/`([^`]+)`/g)].map(([, span]) => span);
}

/** The targets of a page's links to the project's own files. */
export function linksOf(text) {
  const prose = text.replace(/^```[^]*?^```|`.*?`/gm, '');
  return [...prose.matchAll(/\]\((?![a-z]+:)([^)]+)\)/g)].map(([, target]) => target);
}

/** As GitHub makes them from the headings. */
export function anchorsOf(text) {
  const titles = [...text.matchAll(HEADING_OR_CODE)].flatMap(([, , title]) => title ?? []);
  return titles.map((title) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
