// Where PixiJS draws the texture of a sprite, a nine-slice sprite or a tiling sprite.

import type { Point } from '../js-glue/types';
import type { Frame, PictureReader } from './shared/engine';
import type { Picture, Size } from './shared/picture';

interface Texture {
  /** The untrimmed size, in units of the stage, as is `trim`. */
  readonly orig: Size;
  readonly trim?: (Point & Size) | null;
  /** PixiJS 8. */
  readonly label?: string;
  readonly source?: { readonly resolution: number } | null;
  /** PixiJS 7. */
  readonly baseTexture?: { readonly resolution: number } | null;
  readonly textureCacheIds?: string[];
  readonly valid?: boolean;
}

export interface Textured extends Size {
  /** A Graphics has a method by this name. */
  readonly texture?: Texture | null;
  readonly anchor?: Point;
  /** A Text, whose texture in PixiJS 7 is no picture of the game's. */
  readonly text?: unknown;
}

interface NineSlice extends Textured {
  readonly leftWidth: number;
  readonly rightWidth: number;
  readonly topHeight: number;
  readonly bottomHeight: number;
  /** From the releases of PixiJS 8 that slice only what is left after trimming. */
  readonly trim?: (Point & Size) | null;
}

interface Tiling extends Textured {
  readonly tileScale: Point;
  readonly tilePosition: Point;
  readonly tileRotation?: number;
  readonly applyAnchorToTexture?: boolean;
  /** PixiJS 7. */
  readonly tileTransform?: { readonly rotation: number };
  readonly uvRespectAnchor?: boolean;
}

const isNineSlice = (node: Textured): node is NineSlice => 'leftWidth' in node;
const isTiling = (node: Textured): node is Tiling => 'tileScale' in node;

export const showsTexture = (node: Textured): boolean =>
  'texture' in node && !('text' in node) && ('anchor' in node || isNineSlice(node));

const isLoaded = (texture: Texture) => texture.label !== 'EMPTY' && texture.valid !== false;

function resolutionOf(texture: Texture): number {
  // PixiJS 8 warns of each use of `baseTexture`.
  const source = texture.source === undefined ? texture.baseTexture : texture.source;
  return source ? source.resolution : 1;
}

export class TextureReader implements PictureReader {
  private readonly hasTexture: boolean;
  private readonly nineSlice: NineSlice | undefined;
  private readonly tiling: Tiling | undefined;
  /** What `read` last used of the node. */
  private texture: Texture | null = null;
  private anchorX = 0;
  private anchorY = 0;

  constructor(private readonly node: Textured) {
    this.hasTexture = showsTexture(node);
    this.nineSlice = isNineSlice(node) ? node : undefined;
    this.tiling = isTiling(node) ? node : undefined;
  }

  read(out: Picture): void {
    if (!this.hasTexture) return;
    const { texture, anchor } = this.node;
    out.frame = this.texture = texture && isLoaded(texture) ? texture : null;
    if (!texture) return;
    const resolution = resolutionOf(texture);
    out.width = texture.orig.width * resolution;
    out.height = texture.orig.height * resolution;
    const box = this.nineSlice || this.tiling || texture.orig;
    if (anchor) {
      this.anchorX = anchor.x;
      this.anchorY = anchor.y;
      out.left = -anchor.x * box.width;
      out.top = -anchor.y * box.height;
    }
    out.scaleX = out.scaleY = 1 / resolution;
    if (this.nineSlice) readSlices(this.nineSlice, out);
    else if (this.tiling) readRepeats(this.tiling, out);
  }

  isUnchanged(): boolean {
    if (!this.hasTexture) return true;
    const { texture, anchor } = this.node;
    return texture === this.texture && !!anchor && anchor.x === this.anchorX && anchor.y === this.anchorY;
  }

  measure(texture: Texture, out: Float64Array): void {
    out[0] = texture.orig.width;
    out[1] = texture.orig.height;
    out[2] = resolutionOf(texture);
    out[3] = isLoaded(texture) ? 1 : 0;
  }

  namesOf(frame: Frame): string[] {
    const { label = '', textureCacheIds = [] } = frame as Texture;
    return [label, ...textureCacheIds];
  }
}

/** Turns a whole picture into one that is laid out over the sprite's size. */
function beginBox(sprite: Textured, out: Picture): void {
  out.beginLayout('resized');
  out.across.to = out.width;
  out.down.to = out.height;
  out.across.length = sprite.width;
  out.down.length = sprite.height;
  out.across.borderScale = out.down.borderScale = out.scaleX;
  out.scaleX = out.scaleY = 1;
}

function readSlices(sprite: NineSlice, out: Picture): void {
  const { across, down } = out;
  const { trim } = sprite;
  const resolution = 1 / out.scaleX;
  beginBox(sprite, out);
  if (trim) {
    across.from = trim.x * resolution;
    across.to = (trim.x + trim.width) * resolution;
    down.from = trim.y * resolution;
    down.to = (trim.y + trim.height) * resolution;
  }
  across.startBorder = sprite.leftWidth * resolution;
  across.endBorder = sprite.rightWidth * resolution;
  down.startBorder = sprite.topHeight * resolution;
  down.endBorder = sprite.bottomHeight * resolution;
  across.shrinkBorders();
  down.shrinkBorders();
  // The corners keep their proportions.
  across.borderScale = down.borderScale = Math.min(across.borderScale, down.borderScale);
}

function readRepeats(sprite: Tiling, out: Picture): void {
  const { across, down } = out;
  const { tileScale, tilePosition } = sprite;
  const rotation = sprite.tileRotation === undefined ? sprite.tileTransform?.rotation : sprite.tileRotation;
  if (rotation || tileScale.x <= 0 || tileScale.y <= 0) out.refusal = 'turns or flips its tiles';
  const pixel = out.scaleX;
  beginBox(sprite, out);
  across.period = out.width * pixel * tileScale.x;
  down.period = out.height * pixel * tileScale.y;
  const startsAtAnchor = sprite.applyAnchorToTexture || sprite.uvRespectAnchor;
  across.phase = tilePosition.x - (startsAtAnchor ? out.left : 0);
  down.phase = tilePosition.y - (startsAtAnchor ? out.top : 0);
}
