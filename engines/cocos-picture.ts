// Where Cocos draws a Sprite's frame in its node. A node has y up, and a picture has y down.

import { type Box, isCreator2, type Node } from './cocos-node';
import type { Frame, PictureReader } from './shared/engine';
import type { AxisLayout, Picture, Size } from './shared/picture';

/** How a frame was trimmed. */
interface Trim {
  readonly originalSize: Size;
  /** What is left after trimming. */
  readonly rect: Size;
  /** From the middle of the untrimmed picture to the middle of `rect`, with y up. */
  readonly offset: { readonly x: number; readonly y: number };
}

interface SpriteFrame extends Trim {
  readonly isValid: boolean;
  readonly name: string;
  readonly insetLeft: number;
  readonly insetRight: number;
  readonly insetTop: number;
  readonly insetBottom: number;
  readonly rotated?: boolean;
  readonly flipUVX?: boolean;
  readonly flipUVY?: boolean;
}

/** Creator 2 has these in place of the trim and the flips, as its public getters make garbage. */
interface FrameFields {
  readonly _uuid?: string;
  readonly _originalSize?: Size | null;
  readonly _rect?: Size | null;
  readonly _offset?: Trim['offset'] | null;
  readonly _flipX?: boolean;
  readonly _flipY?: boolean;
}

interface Sprite {
  readonly isValid: boolean;
  readonly spriteFrame: SpriteFrame | null;
  readonly trim: boolean;
  readonly type: number;
  readonly sizeMode: number;
  readonly fillType: number;
  readonly fillStart: number;
  readonly fillRange: number;
}

/** The components that are read, by their names in `cc`. */
export interface CocosParts {
  UITransform: Box;
  Sprite: Sprite;
}

// Sprite.Type, Sprite.SizeMode and Sprite.FillType.
const [SLICED, TILED, FILLED] = [1, 2, 3];
const TRIMMED = 1;
const [HORIZONTAL, RADIAL] = [0, 2];

const NO_SIZE: Size = { width: 0, height: 0 };
const NO_OFFSET = { x: 0, y: 0 };
/** The trim of the frame that is being read. */
const current = { originalSize: NO_SIZE, rect: NO_SIZE, offset: NO_OFFSET };

/** Returns false if the frame has been released, or has not loaded. */
function readTrim(frame: SpriteFrame & FrameFields): boolean {
  const originalSize = frame.originalSize || frame._originalSize;
  const rect = frame.rect || frame._rect;
  if (frame.isValid === false || !originalSize || !rect) return false;
  current.originalSize = originalSize;
  current.rect = rect;
  current.offset = frame.offset || frame._offset || NO_OFFSET;
  return true;
}

const copyTrim = ({ originalSize, rect, offset }: Trim): Trim => ({
  originalSize: { width: originalSize.width, height: originalSize.height },
  rect: { width: rect.width, height: rect.height },
  offset: { x: offset.x, y: offset.y },
});

export class SpriteReader implements PictureReader {
  private box: Box | null;
  private sprite: Sprite | null = null;
  /**
   * With Trim on, Cocos fits each frame's trimmed picture to the node, so the untrimmed one shifts from frame
   * to frame. A hand-written shape is a body that must hold still, and so keeps the first frame's trim.
   */
  private firstTrim: Trim | undefined = undefined;
  /** What `read` last used of the box and the sprite. */
  private width = 0;
  private height = 0;
  private anchorX = 0;
  private anchorY = 0;
  private frame: SpriteFrame | null = null;
  private type = 0;
  private trim = false;
  private sizeMode = 0;

  constructor(
    private readonly node: Node,
    private readonly isHandWritten: boolean,
  ) {
    this.box = isCreator2(node) ? node : null;
  }

  read(out: Picture): void {
    const { node } = this;
    if (!this.box || !this.box.isValid) this.box = node.getComponent('cc.UITransform') as Box | null;
    if (!this.sprite || !this.sprite.isValid) this.sprite = node.getComponent('cc.Sprite') as Sprite | null;
    const { box, sprite } = this;
    out.scaleY = -1;
    if (!box) return;
    this.width = box.width;
    this.height = box.height;
    this.anchorX = box.anchorX;
    this.anchorY = box.anchorY;
    out.left = -box.anchorX * box.width;
    out.top = (1 - box.anchorY) * box.height;
    if (!sprite) return;
    const frame = sprite.spriteFrame;
    out.frame = this.frame = null;
    this.type = sprite.type;
    this.trim = sprite.trim;
    this.sizeMode = sprite.sizeMode;
    if (!frame) {
      if (this.firstTrim) readSimple(box, sprite, this.firstTrim, out);
      return;
    }
    if (!readTrim(frame)) {
      out.scaleX = out.scaleY = 0;
      return;
    }
    out.frame = this.frame = frame;
    out.width = current.originalSize.width;
    out.height = current.originalSize.height;
    const { type } = sprite;
    if (type === SLICED || type === TILED) return readSlices(box, sprite, frame, out);
    if (type === FILLED) return readFill(box, sprite, out);
    const trim =
      this.isHandWritten && sprite.trim ? this.firstTrim || (this.firstTrim = copyTrim(current)) : current;
    readSimple(box, sprite, trim, out);
    readFlips(frame, trim, out);
  }

  isUnchanged(): boolean {
    const { box, sprite } = this;
    if (box === null || !box.isValid) return false;
    if (box.width !== this.width || box.height !== this.height) return false;
    if (box.anchorX !== this.anchorX || box.anchorY !== this.anchorY) return false;
    if (sprite === null) return !this.node.getComponent('cc.Sprite');
    return (
      sprite.isValid &&
      sprite.spriteFrame === this.frame &&
      sprite.type === this.type &&
      sprite.trim === this.trim &&
      sprite.sizeMode === this.sizeMode
    );
  }

  measure(frame: SpriteFrame & FrameFields, out: Float64Array): void {
    if (!readTrim(frame)) return;
    const { originalSize, rect, offset } = current;
    out[0] = originalSize.width;
    out[1] = originalSize.height;
    out[2] = rect.width;
    out[3] = rect.height;
    out[4] = offset.x;
    out[5] = offset.y;
    out[6] = isFlippedAcross(frame) ? -1 : 1;
    out[7] = isFlippedDown(frame) ? -1 : 1;
  }

  namesOf(frame: Frame): string[] {
    return [(frame as SpriteFrame).name];
  }

  /** In Creator 3, a picture's own frame has the picture's uuid and a fixed ending. */
  uuidOf(frame: Frame): string {
    return ((frame as FrameFields)._uuid || '').replace(/@f9941$/, '');
  }
}

/** The node's box holds the trimmed picture if Trim is on, and otherwise the untrimmed one. */
function readSimple(box: Box, sprite: Sprite, trim: Trim, out: Picture): void {
  const { originalSize, rect, offset } = trim;
  const shown = sprite.trim ? rect : originalSize;
  // In the TRIMMED size mode, the box has the size of the current frame, which may not be that of `trim`.
  const { width, height } = trim !== current && sprite.sizeMode === TRIMMED ? rect : box;
  const scaleX = shown.width && width / shown.width;
  const scaleY = shown.height && height / shown.height;
  const shownLeft = sprite.trim ? 0.5 * (originalSize.width - rect.width) + offset.x : 0;
  const shownTop = sprite.trim ? 0.5 * (originalSize.height - rect.height) - offset.y : 0;
  out.left = -box.anchorX * width - shownLeft * scaleX;
  out.top = (1 - box.anchorY) * height + shownTop * scaleY;
  out.scaleX = scaleX;
  out.scaleY = -scaleY;
}

// Creator 3 flips the atlas's axes, which a rotated frame swaps.
const isFlippedAcross = (frame: SpriteFrame & FrameFields) =>
  frame._flipX || (frame.rotated ? frame.flipUVY : frame.flipUVX);
const isFlippedDown = (frame: SpriteFrame & FrameFields) =>
  frame._flipY || (frame.rotated ? frame.flipUVX : frame.flipUVY);

/** The trimmed picture flips where it is. */
function readFlips(frame: SpriteFrame, { originalSize, offset }: Trim, out: Picture): void {
  if (isFlippedAcross(frame)) {
    out.left += (originalSize.width + 2 * offset.x) * out.scaleX;
    out.scaleX = -out.scaleX;
  }
  if (isFlippedDown(frame)) {
    out.top += (originalSize.height - 2 * offset.y) * out.scaleY;
    out.scaleY = -out.scaleY;
  }
}

/** Every type but the simple one fills the box with the trimmed picture. */
function fillBox(box: Box, out: Picture): void {
  const { originalSize, rect, offset } = current;
  const { across, down } = out;
  across.from = 0.5 * (originalSize.width - rect.width) + offset.x;
  across.to = across.from + rect.width;
  across.length = box.width;
  down.from = 0.5 * (originalSize.height - rect.height) - offset.y;
  down.to = down.from + rect.height;
  down.length = box.height;
}

function readSlices(box: Box, sprite: Sprite, frame: SpriteFrame, out: Picture): void {
  const { across, down } = out;
  const { _flipX, _flipY } = frame as SpriteFrame & FrameFields;
  if (_flipX || _flipY) out.refusal = 'is sliced or tiled, and has a flipped frame';
  out.beginLayout('resized');
  out.resizesHandWritten = true;
  fillBox(box, out);
  across.startBorder = frame.insetLeft;
  across.endBorder = frame.insetRight;
  down.startBorder = frame.insetTop;
  down.endBorder = frame.insetBottom;
  across.shrinkBorders();
  down.shrinkBorders();
  if (sprite.type === TILED) {
    across.period = current.rect.width - frame.insetLeft - frame.insetRight;
    down.period = current.rect.height - frame.insetTop - frame.insetBottom;
    // The repeats start from the bottom.
    down.phase = box.height - frame.insetTop - frame.insetBottom;
  }
}

/** The share of a bar that is drawn, from its left or its top. */
const bar = { start: 0, end: 0 };

function readFill(box: Box, { fillType, fillStart, fillRange }: Sprite, out: Picture): void {
  out.beginLayout('cropped');
  fillBox(box, out);
  if (fillType === RADIAL) {
    if (Math.abs(fillRange) < 1) out.refusal = 'has a radial fill';
    return;
  }
  const start = Math.min(Math.max(Math.min(fillStart, fillStart + fillRange), 0), 1);
  const end = Math.min(Math.max(fillStart, fillStart + fillRange, 0), 1);
  bar.start = fillType === HORIZONTAL ? start : 1 - end;
  bar.end = fillType === HORIZONTAL ? end : 1 - start;
  cropToBar(fillType === HORIZONTAL ? out.across : out.down);
}

function cropToBar(axis: AxisLayout): void {
  const { from, to, length } = axis;
  axis.from = from + (to - from) * bar.start;
  axis.to = from + (to - from) * bar.end;
  axis.at = length * bar.start;
  axis.length = length * (bar.end - bar.start);
}
