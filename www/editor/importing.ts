// Reads dropped, chosen and pasted files.

import { fromPsd, fromSvg, parsePoints } from 'hitpoly/tools';
import type { WarningOptions } from 'hitpoly/tools';
import { merge, stem } from './merging';
import type { Contents } from './merging';
import { dismissAll, notify, notifyFailure, Refusal } from './notices';
import { isObject } from './outline';
import type { Json } from './outline';
import { addPicture } from './pictures';
import type { History } from './project';
import { parseJson, readShapesFile } from './shapes-file';
import { t } from './text';

const PICTURE_ENDING = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;
const LARGEST_FILE = 256 * 1024 * 1024;

/** A bad file is named and skipped. The user may go on editing meanwhile, so the project changes last. */
export async function importFiles(history: History, files: File[]): Promise<void> {
  const read: Contents[] = [];
  document.body.ariaBusy = 'true';
  dismissAll();
  for (const file of files) {
    try {
      read.push({ fileName: file.name, ...(await readFile(file)) });
    } catch (error) {
      notifyFailure(error, file.name);
    }
  }
  document.body.ariaBusy = 'false';
  merge(history, read);
}

async function readFile(file: File): Promise<Omit<Contents, 'fileName'>> {
  if (file.size > LARGEST_FILE) throw new Refusal(() => t().hugeFile);
  if (PICTURE_ENDING.test(file.name)) return { pictures: [[stem(file.name), await addPicture(file)]] };

  const bytes = new Uint8Array(await file.arrayBuffer());
  const one = (shape: unknown): Pick<Contents, 'shapes'> => ({ shapes: [[stem(file.name), shape as Json]] });
  const options = { onWarning: (message: string) => notify(() => `${file.name}: ${message}`, 'warning') };
  if (/\.ps[db]$/i.test(file.name)) {
    return { shapes: Object.entries<unknown>(fromPsd(bytes, options)) as [string, Json][] };
  }
  const text = decode(bytes);
  if (/\.svg$/i.test(file.name)) return one(fromSvg(text, options));

  const json = parseJson(text);
  if (!isObject(json)) {
    // A shapes file cut short is still full of numbers, which must not be taken for one polygon.
    if (/"(format|shapes|frames)"\s*:/.test(text)) throw new Refusal(() => t().brokenJson);
    return one(typedOutline(text, options));
  }
  if ('frames' in json || 'textures' in json) throw new Refusal(() => t().atlasFile);
  return typeof json.type === 'string' ? one(json) : readShapesFile(json);
}

/** Points that cross themselves open all the same, as the stage is the place to mend them. */
function typedOutline(text: string, options: WarningOptions): unknown {
  try {
    return parsePoints(text, options);
  } catch (error) {
    if (error instanceof Error && 'shape' in error && error.shape) return error.shape;
    throw error;
  }
}

/** Excel and Notepad on a Chinese Windows write UTF-16 or GBK. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('gbk').decode(bytes);
  }
}
