// Where Phaser draws the frame of an image, a text, a nine-slice or a tile sprite. Its renderers differ.

import type { Frame as AnyFrame, PictureReader } from './shared/engine';
import type { AxisLayout, Picture } from './shared/picture';

interface Source {
  readonly width: number;
  readonly resolution: number;
  readonly image: unknown;
}

interface Texture {
  readonly key: string;
  readonly frames: Readonly<Record<number, Frame | undefined>>;
  readonly source: readonly Source[];
  readonly manager: { readonly list: Readonly<Record<string, Texture>> };
}

interface Crop {
  /** Where it is drawn in the untrimmed frame. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Where it is taken from in the texture. */
  readonly cx: number;
  readonly cy: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
}

interface Frame {
  readonly name: string | number;
  readonly texture: Texture;
  readonly source: Source;
  /** The trimmed picture's place in the untrimmed one. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Its place in the texture. */
  readonly cutX: number;
  readonly cutY: number;
  readonly cutWidth: number;
  readonly cutHeight: number;
  readonly realWidth: number;
  readonly realHeight: number;
  readonly customPivot: boolean;
  readonly rotated: boolean;
  updateCropUVs(crop: Crop, flipX?: boolean, flipY?: boolean): unknown;
}

export interface Framed {
  readonly type: string;
  readonly scene?: { readonly sys?: { readonly renderer?: { readonly pipelines?: unknown } | null } };
  readonly frame?: Frame | null;
  readonly width: number;
  readonly height: number;
  readonly displayOriginX?: number;
  readonly displayOriginY?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  readonly isCropped?: boolean;
  readonly _crop: Crop;
  /** A Container's children. */
  readonly list?: readonly unknown[];
}

interface NineSlice extends Framed {
  readonly originX: number;
  readonly originY: number;
  readonly leftWidth: number;
  readonly rightWidth: number;
  readonly topHeight: number;
  readonly bottomHeight: number;
  readonly is3Slice: boolean;
  /** From Phaser 4. */
  readonly tileX?: boolean;
  readonly tileY?: boolean;
}

interface TileSprite extends Framed {
  readonly originX: number;
  readonly originY: number;
  readonly tilePositionX: number;
  readonly tilePositionY: number;
  readonly tileScaleX: number;
  readonly tileScaleY: number;
  /** From Phaser 4. */
  readonly tileRotation?: number;
  /** Phaser 3, where `frame` is a canvas of the sprite's size. */
  readonly displayFrame?: Frame;
}

/** Objects that draw their frame on a mesh of the game's making, or many times over. */
const MESH_TYPES = [
  'Rope',
  'Mesh',
  'Mesh2D',
  'Plane',
  'Blitter',
  'ParticleEmitter',
  'BitmapText',
  'DynamicBitmapText',
  'SpriteGPULayer',
];

export class FrameReader implements PictureReader {
  private readonly kind: 'image' | 'text' | 'nineSlice' | 'tileSprite' | 'mesh' | 'container';
  /** Phaser 3's WebGL renderer draws an image at its size in pixels, whatever its resolution. */
  private readonly isPhaser3WebGl: boolean;
  /** What `readImage` last used of the object. */
  private frame: Frame | null | undefined = undefined;
  private originX: number | undefined = 0;
  private originY: number | undefined = 0;
  private flipX: boolean | undefined = false;
  private flipY: boolean | undefined = false;

  constructor(private readonly object: Framed) {
    this.isPhaser3WebGl = !!object.scene?.sys?.renderer?.pipelines;
    if (object.list) this.kind = 'container';
    else if ('leftWidth' in object) this.kind = 'nineSlice';
    else if ('tileScaleX' in object) this.kind = 'tileSprite';
    else if (MESH_TYPES.includes(object.type)) this.kind = 'mesh';
    else this.kind = object.type === 'Text' ? 'text' : 'image';
  }

  read(out: Picture): void {
    const { object, kind } = this;
    // A Container reports an origin, but draws its children without it.
    if (kind === 'container') return;
    this.frame = undefined;
    out.left = -(object.displayOriginX || 0);
    out.top = -(object.displayOriginY || 0);
    const frame = (kind === 'tileSprite' && (object as TileSprite).displayFrame) || object.frame;
    if (!frame) return;
    out.frame = null;
    // A frame outlives its texture, but its sizes do not.
    if (!frame.texture) return;
    if (kind === 'text') return this.readText(frame, out);
    if (frame.texture.key !== '__DEFAULT') out.frame = frame;
    // Phaser 3 swaps the trimmed and untrimmed sizes of an XML atlas's frames.
    const { realWidth, realHeight } = frame;
    const isSwapped = realWidth === frame.cutWidth && realHeight === frame.cutHeight;
    out.width = isSwapped ? frame.width : realWidth;
    out.height = isSwapped ? frame.height : realHeight;
    if (frame.rotated) out.refusal = 'shows a frame that is rotated in its atlas, which Phaser draws wrongly';
    if (kind === 'image') this.readImage(frame, out);
    else if (kind === 'nineSlice') readSlices(object as NineSlice, frame, out);
    else if (kind === 'tileSprite') readRepeats(object as TileSprite, frame, out);
    else out.refusal = `is a ${object.type}`;
  }

  isUnchanged(): boolean {
    const { object, frame } = this;
    if (frame === undefined) return this.kind === 'container';
    return (
      object.frame === frame &&
      object.displayOriginX === this.originX &&
      object.displayOriginY === this.originY &&
      object.flipX === this.flipX &&
      object.flipY === this.flipY &&
      object.isCropped !== true
    );
  }

  measure(frame: Frame, out: Float64Array): void {
    if (!frame.texture) return;
    out[0] = frame.x;
    out[1] = frame.y;
    out[2] = frame.width;
    out[3] = frame.height;
    out[4] = frame.cutWidth;
    out[5] = frame.cutHeight;
    out[6] = frame.realWidth;
    out[7] = frame.realHeight;
    out[8] = frame.source.resolution;
    out[9] = frame.customPivot ? 1 : 0;
    out[10] = frame.rotated ? 1 : 0;
  }

  private readImage(frame: Frame, out: Picture): void {
    const { object } = this;
    this.frame = out.frame as Frame | null;
    this.originX = object.displayOriginX;
    this.originY = object.displayOriginY;
    this.flipX = object.flipX;
    this.flipY = object.flipY;
    const resolution = this.isPhaser3WebGl ? 1 : frame.source.resolution;
    if (object.isCropped) {
      readCrop(object, frame, out);
      out.across.length /= resolution;
      out.down.length /= resolution;
    } else if (resolution !== 1) {
      // The resolution shrinks the trimmed picture, and leaves its corner where it is.
      out.scaleX = out.scaleY = 1 / resolution;
      out.left += frame.x - frame.x / resolution;
      out.top += frame.y - frame.y / resolution;
    }
    if (object.flipX || object.flipY) flipImage(object, frame, out);
  }

  /** A text is measured in its own units, whatever its resolution. */
  private readText(frame: Frame, out: Picture): void {
    const { object } = this;
    out.width = object.width;
    out.height = object.height;
    if (this.isPhaser3WebGl) flipInBox(object, out);
    else flipImage(object, frame, out);
  }

  namesOf(anyFrame: AnyFrame): string[] {
    const frame = anyFrame as Frame;
    const { name, texture } = frame;
    if (name === '__BASE') return [texture.key];
    if (typeof name === 'number') return [`${texture.key}_${name + skippedCells(texture)}`];
    return [`${texture.key}/${name}`, name];
  }
}

/** A picture flips within its frame, or about its origin if an atlas gave the frame a pivot. */
function flipImage(object: Framed, frame: Frame, out: Picture): void {
  if (object.flipX) {
    out.left = (frame.customPivot ? 0 : frame.realWidth - 2 * (object.displayOriginX || 0)) - out.left;
    out.scaleX = -out.scaleX;
  }
  if (object.flipY) {
    out.top = (frame.customPivot ? 0 : frame.realHeight - 2 * (object.displayOriginY || 0)) - out.top;
    out.scaleY = -out.scaleY;
  }
}

function flipInBox(object: Framed, out: Picture): void {
  if (object.flipX) {
    out.left += object.width;
    out.scaleX = -1;
  }
  if (object.flipY) {
    out.top += object.height;
    out.scaleY = -1;
  }
}

function readCrop(object: Framed, frame: Frame, out: Picture): void {
  const { _crop: crop, flipX, flipY } = object;
  const { across, down } = out;
  // The renderer does the same, but only once it draws.
  if (crop.flipX !== flipX || crop.flipY !== flipY) frame.updateCropUVs(crop, flipX, flipY);
  out.beginLayout('cropped');
  across.from = frame.x + crop.cx - frame.cutX;
  across.to = across.from + crop.width;
  across.at = crop.x;
  across.length = crop.width;
  down.from = frame.y + crop.cy - frame.cutY;
  down.to = down.from + crop.height;
  down.at = crop.y;
  down.length = crop.height;
}

/** Slices and repeats are of the trimmed picture, and fill the object's own size. */
function beginBox(object: NineSlice | TileSprite, frame: Frame, out: Picture): void {
  const { across, down } = out;
  out.beginLayout('resized');
  out.left = -object.originX * object.width;
  out.top = -object.originY * object.height;
  across.from = frame.x;
  across.to = frame.x + frame.cutWidth;
  across.length = object.width;
  down.from = frame.y;
  down.to = frame.y + frame.cutHeight;
  down.length = object.height;
}

function readSlices(object: NineSlice, frame: Frame, out: Picture): void {
  const { across, down } = out;
  beginBox(object, frame, out);
  across.startBorder = object.leftWidth;
  across.endBorder = object.rightWidth;
  if (object.tileX) repeatWholeTimes(across);
  if (!object.is3Slice) {
    down.startBorder = object.topHeight;
    down.endBorder = object.bottomHeight;
    if (object.tileY) repeatWholeTimes(down);
  }
  across.shrinkBorders();
  down.shrinkBorders();
}

/** The middle is repeated as often as it fits whole, and stretched to fill the rest. */
function repeatWholeTimes(axis: AxisLayout): void {
  const borders = axis.startBorder + axis.endBorder;
  const drawn = axis.length - borders;
  axis.period = drawn / Math.max(1, Math.floor(drawn / (axis.to - axis.from - borders)));
}

function readRepeats(object: TileSprite, frame: Frame, out: Picture): void {
  const { across, down } = out;
  const { tileScaleX, tileScaleY } = object;
  if (object.tileRotation || tileScaleX <= 0 || tileScaleY <= 0) out.refusal = 'turns or flips its tiles';
  if (object.isCropped) out.refusal = 'is a TileSprite with a crop';
  beginBox(object, frame, out);
  across.period = frame.width * tileScaleX;
  across.phase = -object.tilePositionX * tileScaleX;
  down.period = frame.height * tileScaleY;
  down.phase = -object.tilePositionY * tileScaleY;
  flipInBox(object, out);
}

/**
 * How many cells a sprite sheet's `startFrame` skipped. Phaser numbers the rest from 0 and keeps no record,
 * whereas `--grid` numbers them all. So this finds the first frame's place in the grid.
 */
function skippedCells(texture: Texture): number {
  const { 0: first, 1: second } = texture.frames;
  const [{ image, width }] = texture.source;
  // A sheet that was cut from an atlas shares the atlas's image, and skips nothing.
  const sharesImage = (other: Texture) => other !== texture && other.source[0]?.image === image;
  if (!first || Object.values(texture.manager.list).some(sharesImage)) return 0;
  let spacing = 0;
  if (second && second.cutY === first.cutY) spacing = second.cutX - first.cutX - first.cutWidth;
  else if (second) spacing = second.cutY - first.cutY - first.cutHeight;
  const strideX = first.cutWidth + spacing;
  const strideY = first.cutHeight + spacing;
  const margin = first.cutX % strideX;
  // Frames that the game numbered itself lie on no grid.
  if (margin !== first.cutY % strideY) return 0;
  const columns = Math.floor((width - margin + spacing) / strideX);
  return Math.floor(first.cutY / strideY) * columns + Math.floor(first.cutX / strideX);
}
