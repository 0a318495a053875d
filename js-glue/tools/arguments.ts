// Checks what callers pass. The command checks its flags by the same rules.

import type { TraceSettings } from 'hitpoly:bindings';
import { tagOf } from '../checks';
import { HitpolyError, invalidArgument } from '../errors';
import type { Options } from '../options';

const MAX_FILE_SIZE = 256 * 1024 * 1024;
const MAX_SIDE = 8192;

/** What a number must be, in words and as a test. */
export type Rule = readonly [expected: string, holds: (value: number) => boolean];

export function wholeNumber(least: number, most = Infinity): Rule {
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return [`a whole number ${range}`, (value) => Number.isInteger(value) && value >= least && value <= most];
}

export const RULES = {
  threshold: wholeNumber(1, 255),
  tolerance: ['a distance in pixels, 0 or more', (value) => value >= 0 && value < Infinity],
  maxPoints: wholeNumber(3),
  minArea: ['an area in square pixels, 0 or more', (value) => value >= 0 && value < Infinity],
} satisfies Record<string, Rule>;

function check(name: string, value: unknown, [expected, holds]: Rule): number {
  if (typeof value !== 'number' || !holds(value)) throw invalidArgument(name, value, expected);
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
    threshold: numberOption(options, 'threshold') ?? 128,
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

export function warningHandler({ onWarning }: Options): (message: string) => void {
  if (onWarning === undefined) return (message) => console.warn(`hitpoly: ${message}`);
  if (typeof onWarning !== 'function') throw invalidArgument('onWarning', onWarning, 'a function');
  return (message) => onWarning(message);
}

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // A buffer from another realm fails `instanceof`.
  return tagOf(value) === 'ArrayBuffer' ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export function checkFileSize(size: number): void {
  if (size > MAX_FILE_SIZE) {
    const megabytes = Math.ceil(size / 2 ** 20);
    throw new HitpolyError(
      'LIMIT',
      `The file is ${megabytes} MB, and the limit is 256 MB: save a smaller copy.`,
    );
  }
}

export function readText(value: unknown, expected: string): string {
  if (typeof value !== 'string') throw invalidArgument('text', value, expected);
  checkFileSize(value.length);
  return value;
}

export function readImage(image: unknown): [width: number, height: number, rgba: Uint8Array] {
  if (typeof image !== 'object' || image === null || !('data' in image)) {
    throw invalidArgument('image', image, '{ width, height, data } RGBA pixels, as ctx.getImageData gives');
  }
  const { data } = image;
  const width = check('image.width', (image as Options).width, wholeNumber(1));
  const height = check('image.height', (image as Options).height, wholeNumber(1));
  if (width > MAX_SIDE || height > MAX_SIDE) {
    const sizes = `${width} × ${height}, and the limit is ${MAX_SIDE} × ${MAX_SIDE}`;
    throw new HitpolyError('LIMIT', `The picture is ${sizes}: scale it down or split it.`);
  }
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
