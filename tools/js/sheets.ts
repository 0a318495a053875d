// Traces a picture whole, cell by cell, or by the frames of an atlas.

import * as wasm from 'hitpoly:bindings';
import type { Atlas, AtlasFormat, Frame, Page, Picture } from 'hitpoly:bindings';
import { HitpolyError } from '../../js-glue/errors';
import { call, withObject } from './engine';
import { FORMATS, identify } from './formats';
import type { Content } from './formats';
import { note, refusal, someOf, within } from './messages';
import { pngPreview } from './reading';
import type { Found, Reading } from './reading';

/** The name of a frame that gave no shape, and why. */
type Blank = [name: string, cause: HitpolyError];

export function tracePicture(bytes: Uint8Array, reading: Reading): void {
  withObject(
    () => wasm.Picture.decode(bytes),
    (picture) => {
      const { grid, picture: settings } = reading.settings;
      if (picture.isOpaque()) reading.warn(note('opaque'));
      if (!grid) {
        const outline = picture.trace(settings);
        return reading.take({ outline, preview: () => pngPreview(picture.preview(outline)) });
      }
      const [cells, warning] = picture.cells(grid);
      if (warning) reading.warn(warning);
      reportBlanks(
        traceFrames(picture, cells, (cell) => ({ cell }), reading),
        cells.length,
        'emptyCells',
        reading,
      );
    },
  );
}

export function parseAtlas({ bytes, text }: Content, dialect: AtlasFormat): Atlas {
  return call(() =>
    wasm.readAtlas(dialect, dialect === 'texturePacker' ? new TextEncoder().encode(text) : bytes),
  );
}

/** What a picture with this stem may be called. */
export function pictureNames(stem: string): string[] {
  return FORMATS.flatMap(({ kind, endings }) => (kind === 'picture' ? endings : [])).map(
    (ending) => `${stem}.${ending}`,
  );
}

/** Where a page's picture may be. One that is not named, or has been moved, is beside the atlas. */
export function pagePaths({ image }: Page, stem: string): string[] {
  if (image === undefined) return pictureNames(stem);
  const steps = image.split(/[\\/]/).filter((step) => step !== '');
  return [steps.join('/'), ...steps.slice(-1)];
}

export function traceAtlas(content: Content, dialect: AtlasFormat, reading: Reading): void {
  const { pages, prefix, isTexturePacker, warnings } = parseAtlas(content, dialect);
  warnings.forEach((warning) => reading.warn(warning));
  // LayaAir knows a frame by its whole address. Read as TexturePacker's JSON, it has its short name too.
  const start = dialect === 'laya' ? (prefix ?? `${content.stem}/`) : isTexturePacker ? '' : (prefix ?? '');
  const names = (name: string) => ({
    member: start + name,
    alias: isTexturePacker && start ? name : undefined,
  });
  const blanks = pages.flatMap((page) => {
    const [name, bytes] = openPage(pagePaths(page, content.stem), reading);
    return withObject(
      () => within('inPicture', name, () => call(() => wasm.Picture.decode(bytes))),
      (sheet) => {
        const [stated, actual] = [page.size, sheet.size()].map((size) => size?.join(' × '));
        if (stated && actual && stated !== actual) reading.warn(note('sheetSize', { stated, name, actual }));
        if (sheet.isOpaque()) reading.warn(note('inPicture', { name, cause: note('opaque') }));
        return traceFrames(sheet, page.frames, names, reading);
      },
    );
  });
  reportBlanks(
    blanks,
    pages.reduce((sum, page) => sum + page.frames.length, 0),
    'emptyFrames',
    reading,
  );
}

function openPage(paths: string[], reading: Reading): [name: string, bytes: Uint8Array] {
  for (const path of paths) {
    const content = within('inPicture', path, () => {
      const bytes = reading.open(path);
      return bytes && identify(path, bytes);
    });
    if (content) return [path, content.bytes];
  }
  throw refusal('INVALID_FILE', note('inPicture', { name: paths[0], cause: note('noSuchFile') }));
}

/** Sheets have blank frames, which are no fault. */
function traceFrames(
  sheet: Picture,
  frames: Frame[],
  names: (name: string) => Partial<Found>,
  reading: Reading,
): Blank[] {
  const blanks: Blank[] = [];
  for (const frame of frames) {
    within('inFrame', frame.name, () => {
      try {
        withObject(
          () => sheet.frame(frame),
          (sprite) => {
            const outline = sprite.trace(reading.settings.picture);
            const preview = () => pngPreview(sprite.preview(outline));
            reading.take({ outline, ...names(frame.name), preview, art: () => sprite.toPng() });
          },
        );
      } catch (error) {
        if (!(error instanceof HitpolyError && error.code === 'INVALID_SHAPE')) throw error;
        blanks.push([frame.name, error]);
      }
    });
  }
  return blanks;
}

function reportBlanks(
  blanks: Blank[],
  total: number,
  key: 'emptyCells' | 'emptyFrames',
  reading: Reading,
): void {
  if (blanks.length === total) throw blanks[0][1];
  if (blanks.length > 0)
    reading.warn(note(key, { count: blanks.length, names: someOf(blanks.map(([name]) => name)) }));
}
