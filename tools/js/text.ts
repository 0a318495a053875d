// The text of a list of points, an SVG, a shapes file or TexturePacker's JSON, however Windows saved it.

import { note, refusal } from './messages';

/** By its byte order mark, or else by where ASCII characters have their zero byte. */
function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zeros = [0, 0];
  const sample = bytes.subarray(0, 1000);
  sample.forEach((byte, index) => (zeros[index % 2] += Number(byte === 0)));
  if (Math.abs(zeros[0] - zeros[1]) < sample.length / 4) return undefined;
  return zeros[0] > zeros[1] ? 'utf-16be' : 'utf-16le';
}

export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(utf16Order(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    if (utf16Order(bytes)) throw refusal('INVALID_FILE', note('utf16Damaged'));
    // What Notepad and Excel write on Chinese Windows. It includes GBK.
    return new TextDecoder('gb18030').decode(bytes);
  }
}
