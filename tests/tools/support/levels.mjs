// Small maps, and what a game finds solid in a level.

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
