// One sprite, and a sheet that holds it turned every way.

import { drawn, picture, toPng } from './pictures.mjs';
import { tools } from './tools.mjs';

/** Its 7 × 5 solid pixels start at (1, 1), which leaves 2 below. */
export const FLAG = [
  '.........',
  '.#######.',
  '.#####...',
  '.###.....',
  '.##......',
  '.##......',
  '.........',
  '.........',
];
export const isFlag = (x, y) => FLAG[y]?.[x] === '#';
export const flag = tools.trace(drawn(...FLAG));

/** Hard against each other: upright at x = 0, clockwise at 7, anticlockwise at 12, upside down at 17. */
export const SHEET = toPng(
  picture(24, 7, (x, y) => {
    if (x < 7) return isFlag(x + 1, y + 1);
    if (x < 12) return isFlag(y + 1, 12 - x);
    return x < 17 ? isFlag(7 - y, x - 11) : isFlag(24 - x, 5 - y);
  }),
);

export function plist(value) {
  const xml = (of) => {
    if (Array.isArray(of)) return `<array>${of.map(xml).join('')}</array>`;
    if (typeof of === 'boolean') return `<${of}/>`;
    if (typeof of === 'string') return `<string>${of}</string>`;
    if (typeof of === 'number')
      return Number.isInteger(of) ? `<integer>${of}</integer>` : `<real>${of}</real>`;
    return `<dict>${Object.entries(of)
      .map(([key, inner]) => `<key>${key}</key>${xml(inner)}`)
      .join('\n')}</dict>`;
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">${xml(value)}</plist>\n`;
}

/** A Cocos atlas of the upright flag under each of these names. */
export function cocosAtlas(names, textureFileName = 'sheet.png') {
  const frame = { frame: '{{0,0},{7,5}}', offset: '{0,0.5}', rotated: false, sourceSize: '{9,8}' };
  return plist({
    frames: Object.fromEntries(names.map((name) => [name, frame])),
    metadata: { format: 2, textureFileName },
  });
}
