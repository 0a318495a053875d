// The pictures that entries refer to. They stay for as long as the page does, so undo can bring one back.

import { trace } from 'hitpoly/tools';
import { replacePolygons } from './outline';
import type { Json, JsonObject } from './outline';
import type { Entry } from './project';
import { t } from './text';

export interface Picture {
  file: Blob;
  bitmap: ImageBitmap;
}

const LONGEST_SIDE = 8192;

const pictures = new Map<string, Picture>();

/** Only the last picture traced keeps its pixels, as they may take hundreds of megabytes. */
let lastRead: { picture: Picture; pixels: ImageData } | undefined;

export function pictureOf(entry: Entry | undefined): Picture | undefined {
  return entry?.picture === undefined ? undefined : pictures.get(entry.picture);
}

/** Returns its id. */
export async function addPicture(file: Blob, id = Math.random().toString(36).slice(2)): Promise<string> {
  if (pictures.has(id)) return id;
  // A copy, since a File turns unreadable when the one on disk is saved again.
  const copy = new Blob([await file.arrayBuffer()], { type: file.type });
  const bitmap = await createImageBitmap(copy).catch(() => {
    throw new Error(t().badPicture);
  });
  if (Math.max(bitmap.width, bitmap.height) > LONGEST_SIDE) {
    bitmap.close();
    throw new Error(t().hugePicture(LONGEST_SIDE));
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
  return alphaRange(picture).least === 255;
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
    throw new Error(most === 0 ? t().emptyPicture : t().thresholdTooHigh(most));
  }
}
