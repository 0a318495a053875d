// Reads the manual's own text, so that what is tested is what a reader copies.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/run.mjs';

export const readPage = (page) => readFileSync(join(root, page), 'utf8');

/** Every JavaScript block of a page, with the heading that it stands under. */
export function codeBlocks(page) {
  let heading;
  const blocks = [];
  for (const [, title, language, code] of readPage(page).matchAll(/^#+ (.*)$|^```(\w*)\n([^]*?)^```$/gm)) {
    heading = title ?? heading;
    if (language === 'js') blocks.push({ heading, code });
  }
  return blocks;
}
