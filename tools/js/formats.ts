// The kinds of file that are read, and how each is told. The command and the editor both go by this table.

import type { AtlasFormat } from 'hitpoly:bindings';
import { checkFileSize } from './arguments';
import { note, refusal } from './messages';
import type { Note } from './messages';
import { otherBinary, otherText, otherXml } from './other-formats';
import { isShapesFile } from './shapes-file';
import { decode, encode } from './text';

/** What a format's test may look at. */
export interface Sample {
  /** In lower case, without the dot. */
  ending: string;
  text: string;
  /** Of XML, the name of the outermost element. */
  root: string | undefined;
  /** It starts as a JSON object does. */
  isObject: boolean;
}

interface Traits {
  name: string;
  /** A folder is searched for these. */
  endings: readonly string[];
  /** How its first bytes read in Latin-1. A format has this or `test`. */
  signature?: RegExp;
  test?(sample: Sample): boolean;
  /** Whether one that is found in a folder is taken always, or only with the flag of this name. */
  inFolder?: 'always' | 'jpeg' | 'levels';
}

export type Format = Traits &
  (
    | { kind: 'picture' | 'photoshop' | 'svg' | 'points' | 'shapes' | 'tiled' | 'ldtk' }
    | { kind: 'atlas'; dialect: AtlasFormat }
    | { kind: 'bodies'; isPlist: boolean }
  );

export interface Content {
  format: Format;
  /** The file's name without its folders and its ending. */
  stem: string;
  ending: string;
  /** Text is in UTF-8 here, however the file was saved. */
  bytes: Uint8Array;
  /** Empty if the format has a signature. */
  text: string;
}

const hasKey = (text: string, key: string, start = '') =>
  new RegExp(`"(${key})"\\s*:\\s*${start}`).test(text);
const listsFrames = ({ text, isObject }: Sample) => isObject && hasKey(text, 'frames|textures', '[[{]');
/** A list of animations has frames too, but no rectangles. */
const hasFrameRects = (text: string) => hasKey(text, 'frame', '\\{');

function isPlistWith(key: string): (sample: Sample) => boolean {
  return ({ root, text }) =>
    root === 'plist' ? text.includes(`<key>${key}</key>`) : text.startsWith('bplist') && text.includes(key);
}

function isLaya(sample: Sample): boolean {
  if (sample.ending === 'atlas') return sample.isObject;
  return sample.ending === '' && listsFrames(sample) && hasKey(sample.text, 'prefix', '"');
}

function isPhysicsJson({ text, isObject }: Sample): boolean {
  if (!isObject) return false;
  if (text.includes('"fromPhysicsEditor"')) return true;
  // Fixtures by the name of their body. A lone one with nothing but points is a list of points.
  const hasFixtures =
    /^\s*\{\s*"[^"]*"\s*:\s*\[\s*[{\]]/.test(text) && hasKey(text, 'shape|polygons|circle', '[[{]');
  return (
    hasFixtures &&
    (hasKey(text, 'filter|circle|polygons') || text.indexOf('"shape"') !== text.lastIndexOf('"shape"'))
  );
}

const atlas = (name: string, dialect: AtlasFormat, endings: string[], test: Traits['test']): Format => ({
  kind: 'atlas',
  name,
  dialect,
  endings,
  test,
  inFolder: 'always',
});

const POINTS: Format = { kind: 'points', name: 'points', endings: ['txt', 'csv', 'tsv', 'json', 'js', 'ts'] };

/** The first that fits is taken. */
export const FORMATS: readonly Format[] = [
  { kind: 'picture', name: 'PNG', endings: ['png'], signature: /^\x89PNG/, inFolder: 'always' },
  { kind: 'picture', name: 'WebP', endings: ['webp'], signature: /^RIFF.{4}WEBP/s, inFolder: 'always' },
  { kind: 'picture', name: 'JPEG', endings: ['jpg', 'jpeg'], signature: /^\xff\xd8\xff/, inFolder: 'jpeg' },
  { kind: 'photoshop', name: 'PSD', endings: ['psd', 'psb'], signature: /^8BPS/, inFolder: 'always' },
  {
    kind: 'svg',
    name: 'SVG',
    endings: ['svg'],
    inFolder: 'always',
    test: ({ root, ending }) => root === 'svg' || (ending === 'svg' && root === undefined),
  },
  {
    kind: 'shapes',
    name: 'hitpoly',
    endings: ['json', 'js', 'cjs', 'mjs', 'ts', 'mts'],
    test: ({ text }) => isShapesFile(text),
  },
  atlas('LayaAir', 'laya', ['atlas'], isLaya),
  atlas(
    'TexturePacker',
    'texturePacker',
    ['json'],
    (sample) => listsFrames(sample) && hasFrameRects(sample.text),
  ),
  {
    kind: 'bodies',
    name: 'PhysicsEditor',
    endings: ['plist'],
    isPlist: true,
    inFolder: 'always',
    test: isPlistWith('bodies'),
  },
  atlas('Cocos', 'cocos', ['plist'], isPlistWith('frames')),
  atlas(
    'Starling',
    'starling',
    ['xml'],
    ({ root, text }) => root === 'TextureAtlas' && text.includes('<SubTexture'),
  ),
  {
    kind: 'tiled',
    name: 'Tiled',
    endings: ['tmx', 'tmj', 'json', 'xml'],
    inFolder: 'levels',
    test: ({ ending, root, text, isObject }) =>
      ['tmx', 'tmj'].includes(ending) ||
      (root === 'map' && text.includes('tilewidth')) ||
      (isObject && hasKey(text, 'tilewidth') && hasKey(text, 'layers', '\\[')),
  },
  {
    kind: 'ldtk',
    name: 'LDtk',
    endings: ['ldtk', 'ldtkl', 'json'],
    inFolder: 'levels',
    test: ({ ending, text, isObject }) =>
      ending.startsWith('ldtk') || (isObject && hasKey(text, 'layerInstances')),
  },
  atlas(
    'DragonBones',
    'dragonBones',
    ['json'],
    ({ text, isObject }) => isObject && hasKey(text, 'SubTexture', '\\['),
  ),
  atlas(
    'Egret',
    'egret',
    ['json'],
    (sample) => listsFrames(sample) && hasKey(sample.text, 'file|mc|offX') && hasKey(sample.text, 'w'),
  ),
  {
    kind: 'bodies',
    name: 'PhysicsEditor',
    endings: ['json'],
    isPlist: false,
    inFolder: 'always',
    test: isPhysicsJson,
  },
  atlas(
    'libGDX',
    'libgdx',
    ['atlas', 'atlas.txt', 'pack', 'txt'],
    ({ ending, text }) =>
      ending === 'atlas' ||
      [/^[ \t]*(xy|bounds):/m, /^[ \t]*(filter|format|repeat|pma):/m].every((field) => field.test(text)),
  ),
  // Whatever else has frames is most likely a faulty one, whose reader can say what is wrong.
  {
    ...atlas(
      'TexturePacker',
      'texturePacker',
      [],
      (sample) => listsFrames(sample) && !otherText(sample.text, sample.ending),
    ),
    inFolder: undefined,
  },
  POINTS,
];

/** Those that a file of this name may be. */
export function formatsNamed(name: string): Format[] {
  return FORMATS.filter(({ endings }) => endings.some((ending) => name.toLowerCase().endsWith(`.${ending}`)));
}

export function splitName(path: string): [stem: string, ending: string] {
  // macOS may spell a name with its accents apart, which would not match the same name in code.
  const name = path.slice(path.lastIndexOf('/') + 1).normalize();
  const dot = name.lastIndexOf('.');
  return dot > 0 ? [name.slice(0, dot), name.slice(dot + 1).toLowerCase()] : [name, ''];
}

/** Tells what a file is by its content. Refuses a kind that is not read, and says what it seems to be. */
export function identify(name: string, bytes: Uint8Array): Content {
  const refuse = (cause: Note) => refusal('INVALID_FILE', cause);
  checkFileSize(bytes.length);
  if (bytes.length === 0) throw refuse(note('emptyFile'));
  const [stem, ending] = splitName(name);
  const start = startOf(bytes);
  const signed = FORMATS.find(({ signature }) => signature?.test(start));
  if (signed) return { format: signed, stem, ending, bytes, text: '' };
  const other = otherBinary(start, ending);
  if (other) throw refuse(other);
  if (formatsNamed(name).some(({ signature }) => signature)) {
    throw refuse(note('notAsNamed', { ending: ending.toUpperCase() }));
  }

  const isBinaryPlist = start.startsWith('bplist');
  const text = isBinaryPlist ? new TextDecoder('latin1').decode(bytes) : withoutBanner(decode(bytes));
  if (text.includes('\0') && !isBinaryPlist) throw refuse(note('notUtf8'));
  const sample = { ending, text, root: rootOf(text), isObject: /^\s*\{/.test(text) };
  const format = FORMATS.find(({ test }) => test?.(sample));
  if (!format && (isBinaryPlist || /^\s*</.test(text)))
    throw refuse(otherXml(isBinaryPlist ? 'plist' : sample.root, ending));
  return { format: format ?? POINTS, stem, ending, bytes: isBinaryPlist ? bytes : encode(text), text };
}

/** For a file that a reader in Rust is given without `identify`. Pictures are left as they are. */
export function withTextAsUtf8(name: string, bytes: Uint8Array): Uint8Array {
  const start = startOf(bytes);
  const isBinary =
    FORMATS.some(({ signature }) => signature?.test(start)) || otherBinary(start, splitName(name)[1]);
  return isBinary ? bytes : encode(withoutBanner(decode(bytes)));
}

const startOf = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, 64));

/** Some exporters put a comment above their JSON. Its lines are left empty, so that line numbers hold. */
function withoutBanner(text: string): string {
  const [banner] = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/.exec(text) ?? [''];
  return text[banner.length] === '{' ? banner.replace(/[^\n]/g, '') + text.slice(banner.length) : text;
}

function rootOf(text: string): string | undefined {
  if (!/^\s*</.test(text)) return undefined;
  // Entities can hold tags, so they are passed over like comments.
  const tags = /<!--.*?(?:-->|$)|<!ENTITY[^"'<]*(?:"[^"]*"|'[^']*')|<(?:[\w-]+:)?([A-Za-z][\w.-]*)[\s/>]/gs;
  for (const [, name] of text.matchAll(tags)) if (name) return name;
  return undefined;
}

/** Text that does not read as points may never have been meant to. Returns what it seems to be instead. */
export function seemsOther({ text, ending }: Content, cause: Note): Note | undefined {
  const known = otherText(text, ending);
  if (known) return known;
  // A list of points with a slip in it is better served by the line that is at fault.
  const pointLike = /"points"\s*:|^[ \t(]*-?[\d.]+[ \t,;]+-?[\d.]|\[\s*(\[\s*-?[\d.]|\{\s*"?[xy]"?\s*:)/m;
  if (pointLike.test(text)) return undefined;
  if (ending !== '' && !POINTS.endings.includes(ending)) return note('otherText', { name: `.${ending}` });
  const isJson = /^\s*[[{]/.test(text) && hasKey(text, '\\w+');
  return isJson && cause.key === 'onLine' ? note('otherText', { name: 'JSON' }) : undefined;
}
