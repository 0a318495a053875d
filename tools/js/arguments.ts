// Checks what callers pass. The command checks its flags by the same rules.

import type { TraceSettings } from 'hitpoly:bindings';
import { tagOf } from '../../js-glue/checks';
import { invalidArgument } from '../../js-glue/errors';
import type { Options } from '../../js-glue/options';
import { note, refusal, say } from './messages';
import type { Note } from './messages';
import { encode } from './text';

const MAX_FILE_SIZE = 256 * 1024 * 1024;
const MAX_PIXELS = 8192 * 8192;
const MAX_SIDE = 65535;

/** What a number must be, in words and as a test. */
export type Rule = readonly [expected: Note, holds: (value: number) => boolean];

export function wholeNumber(least: number, most = Infinity): Rule {
  const expected = most === Infinity ? note('wholeFrom', { least }) : note('wholeBetween', { least, most });
  return [expected, (value) => Number.isInteger(value) && value >= least && value <= most];
}

export const RULES = {
  threshold: wholeNumber(1, 255),
  tolerance: [note('distance'), (value) => value >= 0 && value < Infinity],
  maxPoints: wholeNumber(3),
  minArea: [note('area'), (value) => value >= 0 && value < Infinity],
} satisfies Record<string, Rule>;

function check(name: string, value: unknown, [expected, holds]: Rule): number {
  if (typeof value !== 'number' || !holds(value)) throw invalidArgument(name, value, say(expected, 'en'));
  return value;
}

function numberOption(options: Options, name: keyof typeof RULES): number | undefined {
  return options[name] === undefined ? undefined : check(name, options[name], RULES[name]);
}

export function traceSettings(options: Options): TraceSettings {
  const { holes = true } = options;
  if (typeof holes !== 'boolean') throw invalidArgument('holes', holes, 'true or false');
  const maxPoints = options.maxPoints === Infinity ? undefined : numberOption(options, 'maxPoints');
  return {
    threshold: numberOption(options, 'threshold'),
    tolerance: numberOption(options, 'tolerance') ?? 1,
    maxPoints: maxPoints && Math.min(maxPoints, 2 ** 31),
    minArea: numberOption(options, 'minArea') ?? 4,
    holes,
  };
}

/** No number of points follows a curve exactly, so there is a least tolerance. */
export function curveTolerance(options: Options): number {
  return Math.max(numberOption(options, 'tolerance') ?? 0.25, 0.005);
}

export function warningHandler({ onWarning }: Options): (warning: Note) => void {
  if (onWarning === undefined) return (warning) => console.warn(`hitpoly: ${say(warning, 'en')}`);
  if (typeof onWarning !== 'function') throw invalidArgument('onWarning', onWarning, 'a function');
  return (warning) => onWarning(say(warning, 'en'));
}

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // A buffer from another realm fails `instanceof`.
  return tagOf(value) === 'ArrayBuffer' ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export function checkFileSize(size: number): void {
  if (size > MAX_FILE_SIZE)
    throw refusal('LIMIT', note('fileTooLarge', { megabytes: Math.ceil(size / 2 ** 20) }));
}

export function readText(value: unknown, expected: string): string {
  if (typeof value !== 'string') throw invalidArgument('text', value, expected);
  checkFileSize(value.length);
  return value;
}

/** A file's content, which may be given as text. */
export function readContent(value: unknown, name: string): Uint8Array {
  const bytes = typeof value === 'string' ? encode(value) : asBytes(value);
  if (!bytes)
    throw invalidArgument(name, value, "the file's text, or its bytes in a Uint8Array or an ArrayBuffer");
  checkFileSize(bytes.length);
  return bytes;
}

export function opener({ open }: Options): (path: string) => Uint8Array | undefined {
  if (open === undefined) return () => undefined;
  if (typeof open !== 'function')
    throw invalidArgument('open', open, "a function from a path to that file's content");
  return (path) => {
    const content: unknown = open(path);
    return content === undefined || content === null ? undefined : readContent(content, `open("${path}")`);
  };
}

export function layerNames({ layers }: Options): string[] | undefined {
  if (layers === undefined) return undefined;
  if (Array.isArray(layers) && layers.every((name) => typeof name === 'string')) return layers;
  throw invalidArgument('layers', layers, 'an array of names');
}

export function checkPictureSize(width: number, height: number): void {
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw refusal('LIMIT', note('pictureTooLarge', { width, height }));
  }
}

export function readImage(image: unknown): [width: number, height: number, rgba: Uint8Array] {
  if (typeof image !== 'object' || image === null || !('data' in image)) {
    throw invalidArgument('image', image, '{ width, height, data } RGBA pixels, as ctx.getImageData gives');
  }
  const { data } = image;
  const width = check('image.width', (image as Options).width, wholeNumber(1));
  const height = check('image.height', (image as Options).height, wholeNumber(1));
  checkPictureSize(width, height);
  const isByte = (value: unknown) => typeof value === 'number' && value >= 0 && value <= 255;
  const rgba = Array.isArray(data)
    ? data.every(isByte) && Uint8Array.from(data)
    : ['Uint8Array', 'Uint8ClampedArray', 'ArrayBuffer'].includes(tagOf(data)) && asBytes(data);
  if (!rgba) throw invalidArgument('image.data', data, 'bytes, in a Uint8ClampedArray or a Uint8Array');
  if (rgba.length !== width * height * 4) {
    throw invalidArgument('image.data.length', rgba.length, `${width * height * 4} bytes, 4 for each pixel`);
  }
  return [width, height, rgba];
}
