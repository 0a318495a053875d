// Gets the outlines and levels out of a file of any kind that is read.

import * as wasm from 'hitpoly:bindings';
import type { Neighbours, Picture } from 'hitpoly:bindings';
import { HitpolyError } from '../../js-glue/errors';
import { firstFound, pictureNames, pictureSize } from './atlas-pictures';
import { call, withObject } from './engine';
import { seemsOther, withTextAsUtf8 } from './formats';
import type { Content } from './formats';
import { takeLevels } from './levels';
import { note, noteOf, refusal, within } from './messages';
import { pngPreview } from './reading';
import type { Reading } from './reading';
import { toPolygon } from './shape';
import { traceAtlas, tracePicture } from './sheets';
import { svgPreview } from './svg-preview';

export function read(content: Content, reading: Reading): void {
  const { format, bytes, text } = content;
  switch (format.kind) {
    case 'picture':
      return tracePicture(bytes, reading);
    case 'atlas':
      return traceAtlas(content, format.dialect, reading);
    case 'photoshop':
      return readPhotoshop(bytes, reading);
    case 'bodies':
      return readBodies(bytes, format.isPlist, reading);
    case 'tiled':
    case 'ldtk':
      return readLevels(format.kind, bytes, reading);
    case 'svg': {
      const { curveTolerance, strokes = false } = reading.settings;
      const outline = call(() => wasm.fromSvg(text, curveTolerance, strokes));
      return reading.take({ outline, preview: () => svgPreview(outline, text) });
    }
    case 'points':
      return readPoints(content, reading);
    case 'shapes':
      throw refusal('INVALID_FILE', note('shapesFileAlready'));
  }
}

/** If the points are read and make no shape, the error has them as its `shape`, to be mended. */
export function typedOutline(text: string): wasm.Outline {
  try {
    return call(() => wasm.parsePoints(text));
  } catch (error) {
    if (!(error instanceof HitpolyError && error.code === 'INVALID_SHAPE')) throw error;
    throw Object.assign(error, { shape: toPolygon(call(() => wasm.typedRings(text))) });
  }
}

function readPoints(content: Content, reading: Reading): void {
  let outline: wasm.Outline;
  try {
    outline = typedOutline(content.text);
  } catch (error) {
    const other =
      error instanceof HitpolyError && error.code === 'INVALID_FILE' && seemsOther(content, noteOf(error));
    throw other ? refusal('INVALID_FILE', other) : error;
  }
  reading.take({ outline, preview: () => pngPreview(call(() => wasm.preview(outline))) });
}

function readPhotoshop(bytes: Uint8Array, reading: Reading): void {
  const { outlines, warnings } = call(() => wasm.fromPsd(bytes, reading.settings.curveTolerance));
  warnings.forEach((warning) => reading.warn(warning));
  // Decoded for the first preview, if there is one.
  let art: Picture | undefined | null = null;
  withObject(
    () => ({ free: () => art?.free() }),
    () => {
      for (const [member, outline] of outlines) {
        const preview = () => {
          if (art === null) art = wasm.Picture.fromPsd(bytes);
          return pngPreview(art?.preview(outline) ?? wasm.preview(outline));
        };
        reading.take({ outline, member, preview });
      }
    },
  );
}

/** An exception must not pass through wasm, so one from `open` waits until the call is over. */
function withNeighbours<T>(reading: Reading, action: (neighbours: Neighbours) => T): T {
  const faults: unknown[] = [];
  const neighbours: Neighbours = {
    bytesOf(path) {
      try {
        return within('inLinkedFile', path, () => {
          const bytes = reading.open(path.replaceAll('\\', '/'));
          return bytes && withTextAsUtf8(path, bytes);
        });
      } catch (error) {
        faults.push(error);
        return undefined;
      }
    },
  };
  try {
    return action(neighbours);
  } catch (error) {
    throw faults.length > 0 ? faults[0] : error;
  }
}

function readBodies(bytes: Uint8Array, isPlist: boolean, reading: Reading): void {
  const pictureOf = (body: string) => firstFound(pictureNames(body), reading.open)?.bytes;
  const sizeOf = (body: string) => {
    const picture = pictureOf(body);
    const size = (picture && pictureSize(picture)) ?? reading.pictureSizeOf?.(body);
    return size && Float64Array.from(size);
  };
  const { outlines, warnings } = call(() => wasm.fromPhysicsEditor(bytes, isPlist, { sizeOf }));
  warnings.forEach((warning) => reading.warn(warning));
  for (const [member, outline] of outlines) {
    const preview = () => {
      const file = pictureOf(member);
      return withObject(
        () => (file && pictureSize(file) ? wasm.Picture.decode(file) : undefined),
        (art) => pngPreview(art?.preview(outline) ?? wasm.preview(outline)),
      );
    };
    reading.take({ outline, member, preview });
  }
}

export function readLevels(editor: 'tiled' | 'ldtk', bytes: Uint8Array, reading: Reading): void {
  withNeighbours(reading, (neighbours) => takeLevels(editor, bytes, reading, neighbours));
}
