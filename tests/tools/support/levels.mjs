// Small maps, and what a game finds solid in a level.

import { PNG } from 'pngjs';
import { hitpoly } from '../../support/library.mjs';

const PLAIN = '<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16"/>';

export const tmx = (body, { tilesets = PLAIN, attributes = 'orientation="orthogonal"' } = {}) =>
  `<?xml version="1.0" encoding="UTF-8"?>
<map ${attributes} width="3" height="2" tilewidth="16" tileheight="16">${tilesets}${body}</map>`;

export const layer = (name, csv = '1,0,2,0,3,0', inside = '') =>
  `<layer name="${name}" width="3" height="2">${inside}<data encoding="csv">${csv}</data></layer>`;

export const objects = (...all) => `<objectgroup name="Things">${all.join('')}</objectgroup>`;

export const flagged = (name, value = true) =>
  `<properties><property name="${name}" type="bool" value="${value}"/></properties>`;

/** Each tile as a collider of its own: the plain way, to judge the `tiles` shape by. */
export function tileByTile(items) {
  return items.flatMap(({ shape, options: { x, y, rotation } }) => {
    if (shape.type !== 'tiles') return [{ shape, options: { x, y, rotation } }];
    const { columns, tileWidth: width, tileHeight: height, cells, shapes = {} } = shape;
    return cells.flatMap((id, i) => {
      const options = { x: x + (i % columns) * width, y: y + Math.floor(i / columns) * height };
      return id === 0 ? [] : [{ shape: shapes[id] ?? { type: 'rect', width, height }, options }];
    });
  });
}

export function solidity(t, items) {
  const world = new hitpoly.World();
  t.after(() => world.free());
  for (const { shape, options } of items) world.add(shape, options);
  return (x, y) => world.queryPoint(x, y, { touching: true }).length > 0;
}

/**
 * A tileset's picture of one row. Each tile is a function from a pixel's column and row to whether it is
 * solid.
 */
export function tileSheet(side, tiles, { margin = 0, spacing = 0, clear = [0, 0, 0, 0] } = {}) {
  const png = new PNG({
    width: 2 * margin + tiles.length * (side + spacing) - spacing,
    height: 2 * margin + side,
  });
  // Margins and spaces are opaque, so that a tile which is cut from the wrong place shows.
  png.data.fill(255);
  tiles.forEach((isSolid, tile) => {
    for (let i = 0; i < side * side; i++) {
      const [x, y] = [i % side, Math.floor(i / side)];
      const at = (margin + y) * png.width + margin + tile * (side + spacing) + x;
      png.data.set(isSolid(x, y) ? [90, 160, 60, 255] : clear, 4 * at);
    }
  });
  return PNG.sync.write(png);
}

/** A map of one layer, from its rows of gids. */
export const tmxOfRows = (rows, side, tilesets) =>
  `<map orientation="orthogonal" width="${rows[0].length}" height="${rows.length}" tilewidth="${side}" ` +
  `tileheight="${side}">${tilesets}<layer name="Ground" width="${rows[0].length}" height="${rows.length}">` +
  `<data encoding="csv">${rows.flat()}</data></layer></map>`;
