// The functions of `hitpoly/tools`.

import * as wasm from 'hitpoly:bindings';
import { invalidArgument } from '../errors';
import { readOptions } from '../options';
import {
  asBytes,
  checkFileSize,
  curveTolerance,
  readImage,
  readText,
  traceSettings,
  warningHandler,
} from './arguments';
import { call, withPicture } from './engine';
import { toShape } from './shape';
import type {
  CurveOptions,
  OutlinePolygon,
  OutlineShape,
  Pixels,
  TraceOptions,
  WarningOptions,
} from './types';

export { HitpolyError } from '../errors';
export type { ErrorCode } from '../errors';
export type * from './types';

const TRACE_OPTIONS = ['threshold', 'tolerance', 'maxPoints', 'minArea', 'holes', 'onWarning'];
const CURVE_OPTIONS = ['tolerance', 'onWarning'];

/** Outlines the solid pixels of a picture, with its holes and islands. */
export function trace(image: Pixels, options?: TraceOptions): OutlineShape {
  const given = readOptions(options, 'options', TRACE_OPTIONS);
  const [pixels, settings, warn] = [readImage(image), traceSettings(given), warningHandler(given)];
  const outline = withPicture(
    () => wasm.Picture.fromPixels(...pixels),
    (picture) => picture.trace(settings),
  );
  outline.warnings.forEach(warn);
  return toShape(outline);
}

/** The area that an SVG fills, as one shape in the document's pixels. */
export function fromSvg(text: string, options?: CurveOptions): OutlineShape {
  const given = readOptions(options, 'options', CURVE_OPTIONS);
  const [tolerance, warn] = [curveTolerance(given), warningHandler(given)];
  readText(text, "the SVG file's text");
  const outline = call(() => wasm.fromSvg(text, tolerance));
  outline.warnings.forEach(warn);
  return toShape(outline);
}

/** The pen paths and shape layers of a Photoshop file, by name. */
export function fromPsd(
  bytes: ArrayBuffer | ArrayBufferView,
  options?: CurveOptions,
): Record<string, OutlineShape> {
  const given = readOptions(options, 'options', CURVE_OPTIONS);
  const [file, tolerance, warn] = [asBytes(bytes), curveTolerance(given), warningHandler(given)];
  if (!file) throw invalidArgument('bytes', bytes, "the file's bytes, in a Uint8Array or an ArrayBuffer");
  checkFileSize(file.length);
  const { outlines, warnings } = call(() => wasm.fromPsd(file, tolerance));
  warnings.forEach(warn);
  return Object.fromEntries(outlines.map(([name, outline]) => [name, toShape(outline)]));
}

/** A polygon from coordinates as people type or paste them. */
export function parsePoints(text: string, options?: WarningOptions): OutlinePolygon {
  const warn = warningHandler(readOptions(options, 'options', ['onWarning']));
  readText(text, 'the coordinates as text');
  const outline = call(() => wasm.parsePoints(text));
  outline.warnings.forEach(warn);
  return toShape(outline) as OutlinePolygon;
}
