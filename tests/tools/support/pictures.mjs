// Makes pictures and PNG files.

import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

/** `alphaAt` returns an alpha, or `true` for 255. */
export function picture(width, height, alphaAt) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const alpha = alphaAt(i % width, Math.floor(i / width));
    data.set([0, 160, 0, alpha === true ? 255 : Number(alpha)], 4 * i);
  }
  return { width, height, data };
}

/** `#` is solid. */
export const drawn = (...rows) => picture(rows[0].length, rows.length, (x, y) => rows[y][x] === '#');

export const block = (width, height, [left, top, across, down]) =>
  picture(width, height, (x, y) => x >= left && x < left + across && y >= top && y < top + down);

export const disc = (size) =>
  picture(size, size, (x, y) => Math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) < size / 2 - 1);

export const toPng = ({ width, height, data }) => PNG.sync.write({ width, height, data: Buffer.from(data) });

export function bigEndian(value, size) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt(value));
  return bytes.subarray(8 - size);
}

export function chunk(type, ...pieces) {
  const body = Buffer.concat([Buffer.from(type), ...pieces.map((piece) => Buffer.from(piece))]);
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return Buffer.concat([bigEndian(body.length - 4, 4), body, bigEndian(~crc, 4)]);
}

const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** A PNG of any colour type and depth. Without `samplesAt` it has a header and no pixels. */
export function rawPng({ width, height, type, depth, interlaced, samplesAt, palette, transparency }) {
  const rows = [];
  for (const [left, top, dx, dy] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; samplesAt && y < height && left < width; y += dy) {
      let bits = '00000000';
      for (let x = left; x < width; x += dx) {
        bits += samplesAt(x, y)
          .map((sample) => sample.toString(2).padStart(depth, '0'))
          .join('');
      }
      rows.push(...bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2)));
    }
  }
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', bigEndian(width, 4), bigEndian(height, 4), [depth, type, 0, 0, interlaced ? 1 : 0]),
    ...(palette ? [chunk('PLTE', palette)] : []),
    ...(transparency ? [chunk('tRNS', transparency)] : []),
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND'),
  ]);
}
