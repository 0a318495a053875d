// Reads a file and tells from its content what it is.

import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { HitpolyError } from '../errors';
import { checkFileSize } from '../tools/arguments';

export type Content =
  { kind: 'png' | 'psd'; bytes: Buffer } | { kind: 'svg' | 'atlas' | 'points' | 'shapes'; text: string };

const AS_PNG = 'Convert it to a PNG that keeps the transparency, and trace that.';

/** By how their first bytes read in Latin-1. */
const UNREAD_FORMATS: [RegExp, string][] = [
  [/^\xff\xd8\xff/, 'a JPEG, which has no transparency. Cut out the background and export a PNG.'],
  [/^RIFF.{4}WEBP/s, `a WebP picture. ${AS_PNG} Or drop it on the page of "hitpoly edit".`],
  [/^GIF8[79]a/, `a GIF. ${AS_PNG}`],
  [/^BM.{4}\0{4}/s, `a BMP picture. ${AS_PNG}`],
  [/^(II\*\0|MM\0\*)/, `a TIFF picture. ${AS_PNG}`],
  [/^.{4}ftyp(avi[fs]|hei[cx]|mif1)/s, `an AVIF or HEIC picture. ${AS_PNG}`],
  [/^(%PDF|%!PS)/, 'a PDF, EPS or Illustrator file. Export it as SVG.'],
  [/^[^ -\xff]\x8b/, 'compressed, as an SVGZ is. Save it as plain SVG.'],
  [/^(PK[^ -~]{2}|\xd0\xcf.\xe0)/s, 'an archive or a spreadsheet. Unpack it, or save the points as CSV.'],
];

const invalid = (message: string) => new HitpolyError('INVALID_FILE', message);

export function readContent(path: string): Content {
  checkFileSize(statSync(path).size);
  const bytes = readFileSync(path);
  if (bytes.length === 0) throw invalid('The file is empty.');
  const start = bytes.toString('latin1', 0, 16);
  if (start.startsWith('\x89PNG')) return { kind: 'png', bytes };
  if (start.startsWith('8BPS')) return { kind: 'psd', bytes };
  const format = UNREAD_FORMATS.find(([signature]) => signature.test(start));
  if (format) throw invalid(`This is ${format[1]}`);

  const ending = extname(path).toLowerCase();
  if (['.png', '.psd', '.psb'].includes(ending)) {
    throw invalid(`This is not a ${ending.slice(1).toUpperCase()} file, or it is damaged: export it again.`);
  }
  const text = decode(bytes);
  if (text.includes('\0')) throw invalid('This is not a PNG, PSD, SVG, atlas JSON or list of points.');
  return textContent(text, ending);
}

function textContent(text: string, ending: string): Content {
  const start = text.slice(0, 1000).trimStart();
  if (start.includes('<plist') || start.includes('<TextureAtlas')) {
    throw invalid('This atlas is XML. Export it again as JSON (Hash or Array).');
  }
  if (ending === '.svg' || start.startsWith('<')) return { kind: 'svg', text };
  if (/"format"\s*:\s*"hitpoly"/.test(start)) return { kind: 'shapes', text };
  const isAtlas = start.startsWith('{') && /"(frames|textures)"\s*:\s*[[{]/.test(text);
  return { kind: isAtlas ? 'atlas' : 'points', text };
}

/** By its byte order mark, or else by where ASCII characters have their zero byte. */
function utf16Order(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zeros = [0, 0];
  const sample = bytes.subarray(0, 1000);
  sample.forEach((byte, index) => (zeros[index % 2] += Number(byte === 0)));
  if (Math.abs(zeros[0] - zeros[1]) < sample.length / 4) return undefined;
  return zeros[0] > zeros[1] ? 'utf-16be' : 'utf-16le';
}

function decode(bytes: Buffer): string {
  try {
    return new TextDecoder(utf16Order(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    if (utf16Order(bytes)) throw invalid('The text is UTF-16, and cut short or damaged: save it again.');
    // What Notepad and Excel write on Chinese Windows. It includes GBK.
    return new TextDecoder('gb18030').decode(bytes);
  }
}
