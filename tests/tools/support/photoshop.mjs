// Makes small Photoshop files, and reads the flattened picture of real ones.

import { bigEndian } from './pictures.mjs';

export const [EXCLUDE, UNION, SUBTRACT, INTERSECT, SAME_COMPONENT] = [0, 1, 2, 3, -1];

const SIZE = 64;

const bytes = (...pieces) => Buffer.concat(pieces.flat().map((piece) => Buffer.from(piece)));
const sized = (width, ...pieces) => bytes(bigEndian(bytes(...pieces).length, width), ...pieces);
const padded = (buffer, multiple) =>
  bytes(buffer, Buffer.alloc((multiple - (buffer.length % multiple)) % multiple));
const record = (...pieces) => Buffer.concat([bytes(...pieces)], 26);

/** `points` are corners, or `[handle in, anchor, handle out]`. */
export function subpath(operation, points, { open = false } = {}) {
  const fixed = ([x, y]) => [y, x].map((value) => bigEndian(Math.round((value / SIZE) * 2 ** 24), 4));
  const knot = (point) =>
    record(bigEndian(open ? 5 : 2, 2), (point.length === 3 ? point : [point, point, point]).flatMap(fixed));
  return bytes(
    record([open ? 3 : 0, points.length, operation, 1].map((word) => bigEndian(word, 2))),
    points.map(knot),
  );
}

export const rectangle = (operation, x, y, width, height) =>
  subpath(operation, [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]);

/** 64 × 64. `resources` are `[id, name, ...subpaths]`; `layers` are `{ name, subpaths, flags }`. */
export function psd({ resources = [], layers = [], large = false, deep = false }) {
  const wide = large ? 8 : 4;
  const path = (subpaths) => bytes(record(bigEndian(6, 2)), record(bigEndian(8, 2)), subpaths);
  const resource = ([id, name, ...subpaths]) =>
    bytes('8BIM', bigEndian(id, 2), padded(sized(1, name), 2), sized(4, path(subpaths)));
  const layer = ({ name, subpaths, flags = 0 }) =>
    bytes(
      Buffer.alloc(18),
      '8BIMnorm',
      Buffer.alloc(4),
      sized(
        4,
        Buffer.alloc(8),
        padded(sized(1, '?'), 4),
        '8BIMluni',
        sized(4, bigEndian(name.length, 4), Buffer.from(name, 'utf16le').swap16()),
        '8BIMvmsk',
        sized(4, bigEndian(3, 4), bigEndian(flags, 4), path(subpaths)),
      ),
    );
  const list = sized(wide, bigEndian(layers.length, 2), layers.map(layer));
  return bytes(
    '8BPS',
    bigEndian(large ? 2 : 1, 2),
    Buffer.alloc(6),
    [
      [1, 2],
      [SIZE, 4],
      [SIZE, 4],
      [deep ? 16 : 8, 2],
      [1, 2],
    ].map((field) => bigEndian(...field)),
    sized(4),
    sized(4, resources.map(resource)),
    deep ? sized(wide, sized(wide), sized(4), '8BIMLr16', list) : sized(wide, list, sized(4)),
    Buffer.alloc(2 + SIZE * SIZE * (deep ? 2 : 1)),
  );
}

/** Of an 8-bit RGBA file that is packed with PackBits. */
export function mergedPicture(file) {
  const [height, width] = [file.readUInt32BE(14), file.readUInt32BE(18)];
  let at = 26;
  for (let section = 0; section < 3; section++) at += 4 + file.readUInt32BE(at);
  at += 2 + 2 * height * file.readUInt16BE(12);
  const planes = [];
  while (planes.length < 4 * width * height) {
    const count = file.readInt8(at++);
    if (count >= 0) planes.push(...file.subarray(at, (at += count + 1)));
    else if (count > -128) planes.push(...Array(1 - count).fill(file[at++]));
  }
  const data = Uint8Array.from(
    { length: 4 * width * height },
    (_, i) => planes[(i % 4) * width * height + (i >> 2)],
  );
  return { width, height, data };
}
