// Gets the outlines out of each kind of file.

import { statSync } from 'node:fs';
import * as wasm from 'hitpoly:bindings';
import type { Frame, Outline, Page, Picture } from 'hitpoly:bindings';
import { HitpolyError } from '../errors';
import { call, withPicture } from '../tools/engine';
import { readContent } from './file-kinds';
import type { TraceRequest } from './flags';
import { picturePath } from './inputs';
import { WriteError } from './output';
import { svgPreview } from './previews';
import type { Preview } from './previews';
import { causeOf, count } from './report';

export interface Found {
  outline: Outline;
  /** Its own name, for a frame of an atlas or a path. */
  member?: string;
  /** Its number, for a cell of a grid. */
  cell?: string;
  /** Works only during the call that it is handed to. */
  preview(): Preview;
}

export interface Receiver {
  take(found: Found): void;
  warn(message: string): void;
}

const png = (content: Uint8Array): Preview => ({ ending: 'png', content });

export function outlineFile(path: string, request: TraceRequest, receiver: Receiver): void {
  const content = readContent(path);
  switch (content.kind) {
    case 'png':
      return withPicture(
        () => wasm.Picture.fromPng(content.bytes),
        (picture) => tracePng(picture, request, receiver),
      );
    case 'atlas':
      return traceAtlas(
        path,
        call(() => wasm.readAtlas(content.text)),
        request,
        receiver,
      );
    case 'psd':
      return importPsd(content.bytes, request, receiver);
    case 'svg': {
      const outline = call(() => wasm.fromSvg(content.text, request.curveTolerance));
      return receiver.take({ outline, preview: () => svgPreview(outline, content.text) });
    }
    case 'points': {
      const outline = call(() => wasm.parsePoints(content.text));
      return receiver.take({ outline, preview: () => png(call(() => wasm.preview(outline))) });
    }
    case 'shapes':
      throw new HitpolyError('INVALID_FILE', 'This is a shapes file already: load it in the game as it is.');
  }
}

function warnIfOpaque(picture: Picture, receiver: Receiver, subject = 'The picture'): void {
  if (!picture.isOpaque()) return;
  receiver.warn(
    `${subject} has no transparency (no alpha channel, or none in use), so the outline is a rectangle. ` +
      'For a closer one, cut out the background.',
  );
}

function tracePng(picture: Picture, request: TraceRequest, receiver: Receiver): void {
  warnIfOpaque(picture, receiver);
  if (!request.grid) {
    const outline = picture.trace(request.picture);
    return receiver.take({ outline, preview: () => png(picture.preview(outline)) });
  }
  const [cells, warning] = picture.cells(request.grid);
  if (warning) receiver.warn(warning);
  reportEmpty(traceFrames(picture, cells, 'cell', request, receiver), cells.length, 'cell', receiver);
}

function traceAtlas(path: string, pages: Page[], request: TraceRequest, receiver: Receiver): void {
  const empty = pages.flatMap((page) => {
    const file = picturePath(path, page);
    const load = () => {
      // A name in a file must not make the command wait on a pipe or a device.
      const content = statSync(file).isFile() ? readContent(file) : undefined;
      if (content?.kind !== 'png') throw new HitpolyError('INVALID_FILE', 'This is not a PNG.');
      return call(() => wasm.Picture.fromPng(content.bytes));
    };
    return withPicture(
      () => naming(`Its picture ${file}`, load),
      (sheet) => {
        const [stated, actual] = [page.size, sheet.size()].map((size) => size?.join(' × '));
        if (stated && stated !== actual) {
          receiver.warn(`The atlas was made for a picture of ${stated}, but ${file} is ${actual}.`);
        }
        warnIfOpaque(sheet, receiver, file);
        return traceFrames(sheet, page.frames, 'member', request, receiver);
      },
    );
  });
  reportEmpty(
    empty,
    pages.reduce((sum, page) => sum + page.frames.length, 0),
    'frame',
    receiver,
  );
}

/** Sheets have blank frames, which are no fault. Returns the name of each, and why it gave no shape. */
function traceFrames(
  sheet: Picture,
  frames: Frame[],
  role: 'cell' | 'member',
  request: TraceRequest,
  receiver: Receiver,
): [name: string, cause: Error][] {
  const empty: [string, Error][] = [];
  for (const frame of frames) {
    naming(`Frame "${frame.name}"`, () => {
      try {
        withPicture(
          () => sheet.frame(frame),
          (sprite) => {
            const outline = sprite.trace(request.picture);
            receiver.take({ outline, [role]: frame.name, preview: () => png(sprite.preview(outline)) });
          },
        );
      } catch (error) {
        if (!(error instanceof HitpolyError && error.code === 'INVALID_SHAPE')) throw error;
        empty.push([frame.name, error]);
      }
    });
  }
  return empty;
}

function reportEmpty(empty: [string, Error][], total: number, noun: string, receiver: Receiver): void {
  const SHOWN = 10;
  if (empty.length === total) throw empty[0][1];
  if (empty.length === 0) return;
  const names =
    empty
      .slice(0, SHOWN)
      .map(([name]) => name)
      .join(', ') + (empty.length > SHOWN ? '…' : '');
  receiver.warn(`No shape for ${count(empty.length, noun)} with nothing to outline: ${names}`);
}

function importPsd(bytes: Buffer, request: TraceRequest, receiver: Receiver): void {
  const { outlines, warnings } = call(() => wasm.fromPsd(bytes, request.curveTolerance));
  warnings.forEach((warning) => receiver.warn(warning));
  withPicture(
    () => (request.preview === undefined ? undefined : wasm.Picture.fromPsd(bytes)),
    (art) => {
      for (const [member, outline] of outlines) {
        receiver.take({
          outline,
          member,
          preview: () => png(art?.preview(outline) ?? wasm.preview(outline)),
        });
      }
    },
  );
}

/** Puts `subject` before the message of whatever `action` throws. */
function naming<T>(subject: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof WriteError) throw error;
    throw new Error(`${subject}: ${causeOf(error)}`, { cause: error });
  }
}
