// Traces a picture whole, cell by cell, or by the frames of an atlas.

import * as wasm from 'hitpoly:bindings';
import type { Atlas, AtlasFormat, Frame, Outline, Picture } from 'hitpoly:bindings';
import { HitpolyError } from '../../js-glue/errors';
import { findPagePicture } from './atlas-pictures';
import { call, withObject } from './engine';
import { identify } from './formats';
import type { Content } from './formats';
import { note, noteOf, refusal, someOf, within } from './messages';
import type { Key } from './messages';
import { pngPreview } from './reading';
import type { Naming, Reading } from './reading';

/** Warnings that may come for hundreds of frames, each with the message that lists those frames. */
const LISTED_WARNINGS = new Map<Key, Key>([
  ['thresholdLowered', 'thresholdLoweredInFrames'],
  ['mostlyFaint', 'mostlyFaintFrames'],
]);

const hasCode = (error: unknown, code: string): error is HitpolyError =>
  error instanceof HitpolyError && error.code === code;

export function tracePicture(bytes: Uint8Array, reading: Reading): void {
  withObject(
    () => wasm.Picture.decode(bytes),
    (picture) => {
      const { grid } = reading.settings;
      if (picture.isOpaque()) reading.warn(note('opaque'));
      if (!grid) return traceWhole(picture, reading);
      const [cells, warning] = picture.cells(grid);
      if (warning) reading.warn(warning);
      const tracer = new FrameTracer(reading, (cell) => ({ cell }));
      tracer.trace(picture, cells);
      tracer.report('emptyCells');
    },
  );
}

function traceWhole(picture: Picture, reading: Reading): void {
  let outline: Outline;
  try {
    outline = call(() => picture.trace(reading.settings.picture));
  } catch (error) {
    if (hasCode(error, 'INVALID_SHAPE')) reading.takeBlank?.({});
    throw error;
  }
  reading.take({ outline, preview: () => pngPreview(picture.preview(outline)) });
}

export function parseAtlas({ bytes }: Content, dialect: AtlasFormat): Atlas {
  return call(() => wasm.readAtlas(dialect, bytes));
}

export function traceAtlas(content: Content, dialect: AtlasFormat, reading: Reading): void {
  const { pages, prefix, warnings } = parseAtlas(content, dialect);
  warnings.forEach((warning) => reading.warn(warning));
  // LayaAir knows a frame by its whole address.
  const start = prefix ?? (dialect === 'laya' ? `${content.stem}/` : '');
  const tracer = new FrameTracer(reading, (name) => ({ member: start + name }));
  for (const page of pages) {
    const { path: name, warning } = findPagePicture(page, pages, content, reading.peek ?? reading.open);
    if (warning) reading.warn(warning);
    withObject(
      () => within('inPicture', name, () => openPicture(name, reading)),
      (sheet) => {
        const [stated, actual] = [page.size, sheet.size()].map((size) => size?.join(' × '));
        if (stated && actual && stated !== actual) reading.warn(note('sheetSize', { stated, name, actual }));
        if (sheet.isOpaque()) reading.warn(note('inPicture', { name, cause: note('opaque') }));
        tracer.trace(sheet, page.frames);
      },
    );
  }
  tracer.report('emptyFrames');
}

function openPicture(path: string, reading: Reading): Picture {
  const bytes = reading.open(path);
  if (!bytes) throw refusal('INVALID_FILE', note('noSuchFile'));
  // `identify` says what to export in place of a kind of picture that is not read.
  return call(() => wasm.Picture.decode(identify(path, bytes).bytes));
}

/** Traces the frames or cells of one file, and gathers what is to be said of them. */
class FrameTracer {
  private shapeCount = 0;
  private readonly blanks: [name: string, cause: HitpolyError][] = [];
  private readonly warned = new Map<Key, string[]>();

  constructor(
    private readonly reading: Reading,
    private readonly naming: (name: string) => Naming,
  ) {}

  trace(sheet: Picture, frames: Frame[]): void {
    for (const frame of frames) {
      const { name } = frame;
      try {
        withObject(
          () => sheet.frame(frame),
          (sprite) => this.take(frame, sprite),
        );
      } catch (error) {
        if (hasCode(error, 'INVALID_SHAPE')) {
          // Sheets have blank frames, which are no fault.
          this.blanks.push([name, error]);
          this.reading.takeBlank?.(this.naming(name));
        } else if (hasCode(error, 'LIMIT') && this.reading.skipsLargeFrames) {
          this.reading.warn(note('inFrame', { name, cause: note('skipped', { cause: noteOf(error) }) }));
        } else if (error instanceof HitpolyError) {
          throw refusal(error.code, note('inFrame', { name, cause: noteOf(error) }));
        } else {
          throw error;
        }
      }
    }
  }

  private take({ name, padding }: Frame, sprite: Picture): void {
    const outline = sprite.trace(this.reading.settings.picture);
    for (const list of outline.warnings.flatMap(({ key }) => LISTED_WARNINGS.get(key) ?? [])) {
      if (!this.warned.has(list)) this.warned.set(list, []);
      this.warned.get(list)?.push(name);
    }
    outline.warnings = outline.warnings.filter(({ key }) => !LISTED_WARNINGS.has(key));
    const preview = () => pngPreview(sprite.preview(outline));
    this.reading.take({ outline, ...this.naming(name), padding, preview, art: () => sprite.toPng() });
    this.shapeCount++;
  }

  /** Throws if every frame was blank. */
  report(blankMessage: 'emptyCells' | 'emptyFrames'): void {
    const { blanks, warned } = this;
    if (blanks.length > 0 && this.shapeCount === 0) throw blanks[0][1];
    if (blanks.length > 0)
      warned.set(
        blankMessage,
        blanks.map(([name]) => name),
      );
    for (const [key, names] of warned)
      this.reading.warn(note(key, { count: names.length, names: someOf(names) }));
  }
}
