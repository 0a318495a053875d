// The functions of `hitpoly/tools`.

import * as wasm from 'hitpoly:bindings';
import { checkFlag } from '../../js-glue/checks';
import { invalidArgument } from '../../js-glue/errors';
import { readOptions } from '../../js-glue/options';
import type { Options } from '../../js-glue/options';
import {
  asBytes,
  checkFileSize,
  curveTolerance,
  layerNames,
  opener,
  readContent,
  readImage,
  readText,
  traceSettings,
  warningHandler,
} from './arguments';
import { call, withObject } from './engine';
import { identify, withTextAsUtf8 } from './formats';
import type { Format } from './formats';
import { note, refusal } from './messages';
import type { Note } from './messages';
import { read, readLevels, typedOutline } from './read';
import type { Reading } from './reading';
import { toShape } from './shape';
import { tracePicture } from './sheets';
import type {
  AtlasOptions,
  BodyShape,
  CurveOptions,
  FileContent,
  LevelItem,
  LevelOptions,
  LinkOptions,
  OutlinePolygon,
  OutlineShape,
  Pixels,
  SvgOptions,
  TiledOptions,
  TraceOptions,
  WarningOptions,
} from './types';

export { HitpolyError } from '../../js-glue/errors';
export type { ErrorCode } from '../../js-glue/errors';
export type * from './types';

const TRACE_OPTIONS = ['threshold', 'tolerance', 'maxPoints', 'minArea', 'holes', 'onWarning'];
const CURVE_OPTIONS = ['tolerance', 'onWarning'];
const LEVEL_OPTIONS = [...CURVE_OPTIONS, 'open', 'layers', 'traceTiles'];

/** Outlines the solid pixels of a picture, with its holes and islands. */
export function trace(image: Pixels, options?: TraceOptions): OutlineShape {
  const given = readOptions(options, 'options', TRACE_OPTIONS);
  const [pixels, settings, warn] = [readImage(image), traceSettings(given), warningHandler(given)];
  const outline = withObject(
    () => wasm.Picture.fromPixels(...pixels),
    (picture) => picture.trace(settings),
  );
  outline.warnings.forEach(warn);
  return toShape(outline) as OutlineShape;
}

/** The area that an SVG fills, as one shape in the document's pixels. */
export function fromSvg(text: string, options?: SvgOptions): OutlineShape {
  const given = readOptions(options, 'options', [...CURVE_OPTIONS, 'strokes']);
  const withStrokes = checkFlag(given.strokes ?? false, 'strokes');
  const [tolerance, warn] = [curveTolerance(given), warningHandler(given)];
  readText(text, "the SVG file's text");
  const outline = call(() => wasm.fromSvg(text, tolerance, withStrokes));
  outline.warnings.forEach(warn);
  return toShape(outline) as OutlineShape;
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
  return Object.fromEntries(outlines.map(([name, outline]) => [name, toShape(outline) as OutlineShape]));
}

/** A polygon from coordinates as people type or paste them. */
export function parsePoints(text: string, options?: WarningOptions): OutlinePolygon {
  const warn = warningHandler(readOptions(options, 'options', ['onWarning']));
  readText(text, 'the coordinates as text');
  const outline = typedOutline(text);
  outline.warnings.forEach(warn);
  return toShape(outline) as OutlinePolygon;
}

/** Outlines a PNG, WebP or JPEG file. */
export function fromPicture(bytes: ArrayBuffer | ArrayBufferView, options?: TraceOptions): OutlineShape {
  const given = readOptions(options, 'options', TRACE_OPTIONS);
  const file = readContent(bytes, 'bytes');
  return gather(given, (reading) => tracePicture(file, reading)).shapes[''] as OutlineShape;
}

/** The frames of an atlas, by the names that its engine gives them. `open` supplies its pictures. */
export function fromAtlas(content: FileContent, options: AtlasOptions): Record<string, OutlineShape> {
  const given = readOptions(options, 'options', [...TRACE_OPTIONS, 'open', 'name']);
  const { name = 'atlas' } = given;
  if (typeof name !== 'string') throw invalidArgument('name', name, "the atlas file's name");
  const file = identifyAs('atlas', 'fromAtlas', name, content);
  return gather(given, (reading) => read(file, reading)).shapes as Record<string, OutlineShape>;
}

/** The bodies of PhysicsEditor's JSON or plist, by name, each with its pieces joined. */
export function fromPhysicsEditor(content: FileContent, options?: LinkOptions): Record<string, BodyShape> {
  const given = readOptions(options, 'options', ['open', 'onWarning']);
  const file = identifyAs('bodies', 'fromPhysicsEditor', '', content);
  return gather(given, (reading) => read(file, reading)).shapes;
}

/** The tile layers and objects of a Tiled map, as XML or JSON. `open` supplies tilesets and templates. */
export function fromTiled(content: FileContent, options?: TiledOptions): LevelItem[] {
  const given = readOptions(options, 'options', [...LEVEL_OPTIONS, 'project']);
  const [file, { project }] = [readContent(content, 'content'), given];
  if (project !== undefined && typeof project !== 'string') {
    throw invalidArgument('project', project, "the path of Tiled's project file");
  }
  const tiledProject = () => project;
  const map = withTextAsUtf8('', file);
  return gather(given, (reading) => readLevels('tiled', map, { ...reading, tiledProject })).levels[''];
}

/** The levels of an LDtk project, by name. `open` supplies separate level files. */
export function fromLdtk(content: FileContent, options?: LevelOptions): Record<string, LevelItem[]> {
  const [given, file] = [readOptions(options, 'options', LEVEL_OPTIONS), readContent(content, 'content')];
  return gather(given, (reading) => readLevels('ldtk', withTextAsUtf8('', file), reading)).levels;
}

function identifyAs(kind: Format['kind'], reader: string, name: string, content: unknown) {
  const file = identify(name, readContent(content, 'content'));
  if (file.format.kind === kind) return file;
  throw refusal('INVALID_FILE', note('wrongKind', { reader }));
}

/** All that a reader finds. What has no name of its own is under ''. */
function gather(given: Options, run: (reading: Reading) => void) {
  const [shapes, levels] = [new Map<string, BodyShape>(), new Map<string, LevelItem[]>()];
  const [warn, warnings] = [warningHandler(given), [] as Note[]];
  const keep = <T>(all: Map<string, T>, name: string, value: T) =>
    all.has(name) ? warnings.push(note('nameRepeated', { name })) : all.set(name, value);
  run({
    settings: {
      picture: traceSettings(given),
      curveTolerance: curveTolerance(given),
      layers: layerNames(given),
      traceTiles: checkFlag(given.traceTiles ?? false, 'traceTiles'),
    },
    open: opener(given),
    take({ outline, member = '' }) {
      keep(shapes, member, toShape(outline));
      warnings.push(
        ...outline.warnings.map((cause) => (member ? note('about', { name: member, cause }) : cause)),
      );
    },
    takeLevel: ({ items, member = '' }) => void keep(levels, member, items),
    warn: (warning) => void warnings.push(warning),
  });
  warnings.forEach((warning) => warn(warning));
  return { shapes: Object.fromEntries(shapes), levels: Object.fromEntries(levels) };
}
