// The pictures that entries refer to. They stay for as long as the page does, so undo can bring one back.

import type { Point } from 'hitpoly';
import { checkPictureSize } from '../../tools/js/arguments';
import { trace } from '../../tools/js/browser';
import { Refusal } from './notices';
import { isObject, isPolygon, partsOf, replacePolygons } from './outline';
import type { Json, JsonObject, Part } from './outline';
import { cornersOf, distance } from './primitives';
import { newId } from './project';
import type { Entry } from './project';
import { t } from './text';

export interface Picture {
  file: Blob;
  bitmap: ImageBitmap;
  /** Known once it has been asked. */
  isOpaque?: boolean;
}

/** A stray click adds a point to a photograph's rectangle, or nudges one, by up to this share of its size. */
const STRAY_SHARE = 0.02;

const pictures = new Map<string, Picture>();

/** Only the last picture traced keeps its pixels, as they may take hundreds of megabytes. */
let lastRead: { picture: Picture; pixels: ImageData } | undefined;

export function pictureOf(entry: Entry | undefined): Picture | undefined {
  return entry?.picture === undefined ? undefined : pictures.get(entry.picture);
}

/** Returns its id. */
export async function addPicture(file: Blob, id = newId()): Promise<string> {
  if (pictures.has(id)) return id;
  // A copy, since a File turns unreadable when the one on disk is saved again.
  const copy = new Blob([await file.arrayBuffer()], { type: file.type });
  const bitmap = await createImageBitmap(copy).catch(() => {
    throw new Refusal(() => t().badPicture);
  });
  try {
    checkPictureSize(bitmap.width, bitmap.height);
  } catch (error) {
    bitmap.close();
    throw error;
  }
  pictures.set(id, { file: copy, bitmap });
  return id;
}

function pixelsOf(picture: Picture): ImageData {
  if (lastRead?.picture !== picture) {
    const { width, height } = picture.bitmap;
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.drawImage(picture.bitmap, 0, 0);
    lastRead = { picture, pixels: context.getImageData(0, 0, width, height) };
  }
  return lastRead.pixels;
}

function alphaRange(picture: Picture): { least: number; most: number } {
  const { data } = pixelsOf(picture);
  let [least, most] = [255, 0];
  for (let i = 3; i < data.length; i += 4) {
    least = Math.min(least, data[i]);
    most = Math.max(most, data[i]);
  }
  return { least, most };
}

export function isOpaque(picture: Picture): boolean {
  return (picture.isOpaque ??= alphaRange(picture).least === 255);
}

/** The part that is only the picture's own rectangle, which is all that tracing finds in a photograph. */
export function frameOf(entry: Entry): Part | undefined {
  const picture = pictureOf(entry);
  if (!picture) return undefined;
  const { width, height } = picture.bitmap;
  const corners = cornersOf({ x: 0, y: 0, width, height });
  const followsBorder = (points: Point[], margin: number) =>
    corners.every((corner) => points.some((point) => distance(point, corner) <= margin)) &&
    points.every(({ x, y }) => Math.min(x, y, width - x, height - y) <= margin);
  return partsOf(entry.shape).filter(isPolygon).find(({ rings: [{ points }, ...holes] }) => {
    // Holes that were traced show that the art itself fills the picture, as a window's frame does.
    if (holes.length === 0 && followsBorder(points, 0)) return true;
    return followsBorder(points, STRAY_SHARE * Math.max(width, height)) && isOpaque(picture);
  });
}

/** The shape, with the `size` of the entry's picture. A bare list has no place for one. */
export function withPictureSize(shape: Json, entry: Entry): Json {
  const bitmap = pictureOf(entry)?.bitmap;
  return bitmap && isObject(shape) ? { ...shape, size: [bitmap.width, bitmap.height] } : shape;
}

/** The entry's shape, with its polygons traced anew from the picture. */
export function retraced(entry: Entry, picture: Picture): Json {
  try {
    // What the tracer warns of is plain to see on the stage.
    const traced = trace(pixelsOf(picture), { ...entry.settings, onWarning: () => {} });
    return replacePolygons(entry.shape, traced as unknown as JsonObject);
  } catch (error) {
    const { most } = alphaRange(picture);
    if (most >= entry.settings.threshold) throw error;
    throw new Refusal(() => (most === 0 ? t().emptyPicture : t().thresholdTooHigh(most)));
  }
}
