// Two lopsided pictures with uneven margins, alone and in atlases, and their outlines.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from '../../scripts/lib/run.mjs';
import { copyOf, folderWith, writeFiles } from '../support/folders.mjs';

/** `bars` are `[x, y, width, height]`, and `marks` the middles of a red, a green and a blue dot. */
export const PICTURES = {
  ship: {
    size: [96, 72],
    trimmed: { x: 10, y: 4, w: 64, h: 54 },
    bars: [
      [10, 4, 18, 54],
      [10, 4, 64, 16],
      [10, 30, 44, 14],
    ],
    marks: [
      [19, 12],
      [66, 12],
      [19, 50],
    ],
  },
  rock: {
    size: [64, 80],
    trimmed: { x: 16, y: 20, w: 46, h: 56 },
    bars: [
      [44, 20, 18, 56],
      [16, 58, 46, 18],
    ],
    marks: [
      [53, 28],
      [53, 67],
      [24, 67],
    ],
  },
};

function paint(width, height, colourAt) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) png.data.set(colourAt(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(png);
}

function colourOf({ bars, marks }, x, y) {
  const mark = marks.findIndex(([markX, markY]) => Math.hypot(x + 0.5 - markX, y + 0.5 - markY) < 4);
  if (mark >= 0) return [0, 1, 2].map((channel) => (channel === mark ? 255 : 0)).concat(255);
  const isSolid = bars.some(([left, top, w, h]) => x >= left && x < left + w && y >= top && y < top + h);
  return isSolid ? [255, 255, 255, 255] : [0, 0, 0, 0];
}

/** Trimmed frames 80 px apart. The rock may lie turned clockwise, as TexturePacker turns it. */
function atlas(name, { turn = false, scale = 1 } = {}) {
  const pictures = Object.entries(PICTURES);
  const frames = pictures.map(([key, { size, trimmed }], i) => [
    `${key}.png`,
    {
      frame: { x: 80 * i + 2, y: 2, w: trimmed.w, h: trimmed.h },
      rotated: turn && i === 1,
      trimmed: true,
      spriteSourceSize: trimmed,
      sourceSize: { w: size[0], h: size[1] },
    },
  ]);
  const image = paint(160, 64, (x, y) => {
    const [, picture] = pictures[Math.floor(x / 80)];
    const [across, down, { trimmed }] = [(x % 80) - 2, y - 2, picture];
    const [u, v] = turn && x >= 80 ? [down, trimmed.h - 1 - across] : [across, down];
    return colourOf(picture, trimmed.x + u, trimmed.y + v);
  });
  const meta = { image: `${name}.png`, size: { w: 160, h: 64 }, scale: `${scale}` };
  return {
    [`${name}.png`]: image,
    [`${name}.json`]: JSON.stringify({ frames: Object.fromEntries(frames), meta }),
  };
}

/** The atlas again, as Starling's XML. */
function xmlAtlas() {
  const frames = Object.entries(PICTURES).map(
    ([name, { size, trimmed }], i) =>
      `<SubTexture name="${name}" x="${80 * i + 2}" y="2" width="${trimmed.w}" height="${trimmed.h}" ` +
      `frameX="${-trimmed.x}" frameY="${-trimmed.y}" frameWidth="${size[0]}" frameHeight="${size[1]}"/>`,
  );
  return `<TextureAtlas imagePath="atlas.png">${frames.join('')}</TextureAtlas>`;
}

/** The ship with Aseprite's inner padding of 8 px: whole, and then trimmed. */
function paddedAtlas() {
  const { ship } = PICTURES;
  const frame = (x, shown) => ({
    frame: { x, y: 0, w: shown.w + 16, h: shown.h + 16 },
    trimmed: shown === ship.trimmed,
    spriteSourceSize: shown,
    sourceSize: { w: 96, h: 72 },
  });
  const frames = {
    padded: frame(0, { x: 0, y: 0, w: 96, h: 72 }),
    'padded-trimmed': frame(112, ship.trimmed),
  };
  const colourAt = (x, y) => (x < 112 ? colourOf(ship, x - 8, y - 8) : colourOf(ship, x - 110, y - 4));
  const meta = { image: 'padded.png', size: { w: 192, h: 88 }, scale: '1' };
  return { 'padded.png': paint(192, 88, colourAt), 'padded.json': JSON.stringify({ frames, meta }) };
}

/** A folder to serve, with the wasm, the pictures, and `shapes.json` from the command. */
export function artFolder() {
  const { ship, rock } = PICTURES;
  const alone = (picture) => paint(...picture.size, (x, y) => colourOf(picture, x, y));
  const folder = folderWith({
    'hitpoly.wasm': copyOf('dist/hitpoly.wasm'),
    'ship.png': alone(ship),
    'rock.png': alone(rock),
    'ship@2x.png': paint(192, 144, (x, y) => colourOf(ship, x >> 1, y >> 1)),
    'walk.png': paint(192, 80, (x, y) => colourOf(x < 96 ? ship : rock, x % 96, y)),
    // Cells of 96 × 80 with a margin of 3 and a spacing of 2, of which only the fifth is a rock.
    'sheet.png': paint(298, 168, (x, y) =>
      colourOf(x > 100 && x < 198 && y > 84 ? rock : ship, (x - 3) % 98, (y - 3) % 82),
    ),
    'block.png': paint(32, 32, () => [255, 255, 255, 255]),
    'atlas.xml': xmlAtlas(),
    ...paddedAtlas(),
    ...atlas('atlas'),
    ...atlas('turned', { turn: true }),
    ...atlas('half', { scale: 0.5 }),
  });
  const trace = (...args) => {
    const command = [join(root, 'dist/cli.js'), 'trace', '-q', '--tolerance', '0.25', '-o', 'shapes.json'];
    execFileSync(process.execPath, [...command, ...args], { cwd: folder });
    return JSON.parse(readFileSync(join(folder, 'shapes.json'), 'utf8'));
  };
  const file = trace('ship.png', 'rock.png', 'block.png', 'padded.json');
  Object.assign(file.shapes, trace('walk.png', '--grid', '96x80').shapes);
  Object.assign(file.shapes, trace('sheet.png', '--grid', '96x80', '--margin', '3', '--spacing', '2').shapes);
  return writeFiles(folder, { 'shapes.json': JSON.stringify(file) });
}
