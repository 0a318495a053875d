// Where LayaAir draws a sprite's picture: its `texture`, a UI component's skin, or a command of its graphics.

import type { Frame, PictureReader } from './shared/engine';
import type { Picture } from './shared/picture';

/** The borders at the top, right, bottom and left, and then 1 to repeat the middle. */
type SizeGrid = readonly number[];

interface Texture {
  readonly url?: string;
  /** The untrimmed size, in units of the stage. */
  readonly sourceWidth: number;
  readonly sourceHeight: number;
  /** The trimmed picture, within the untrimmed. */
  readonly offsetX: number;
  readonly offsetY: number;
  readonly width: number;
  readonly height: number;
  /** The `scale` of its atlas. */
  readonly scaleRate?: number;
  readonly _sizeGrid?: SizeGrid | null;
}

/** A command of a `Graphics`. Those that draw a picture have a texture. */
interface Command {
  readonly texture?: Texture | null;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Whether those four are shares of the sprite's size. */
  readonly percent?: boolean;
  readonly matrix?: object | null;
  /** Of `draw9Grid`. */
  readonly sizeGrid?: SizeGrid | null;
  /** Of `fillTexture`. */
  readonly type?: string;
  readonly offset?: { readonly x: number; readonly y: number } | null;
}

interface Graphics {
  readonly cmds: readonly Command[] | null;
  /** The rest are of an AutoBitmap, which makes the commands of an Image or a Clip only before a render. */
  readonly _source?: Texture | null;
  readonly _sizeGrid?: SizeGrid | null;
  /** A Button's commands draw one state of its skin. */
  readonly _stateIndex?: number | null;
  readonly width: number;
  readonly height: number;
}

export interface Drawable {
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
  /** A GImage or a GLoader overrides `texture`, and draws that with a command. */
  readonly _texture?: Texture | null;
  /** Reading `graphics` would make one. */
  readonly _graphics?: Graphics | null;
  readonly _isWidthSet?: boolean;
  readonly _isHeightSet?: boolean;
  readonly skin?: string;
  readonly src?: string;
  /** Of a Clip. */
  readonly _sources?: readonly Texture[];
  readonly _clipChanged?: boolean;
  changeClip?(): void;
  /** Of a GLoader, which fits this child into its own size. */
  readonly _content?: Drawable;
  updateLayout?(): void;
}

/** The box that the picture is drawn in, in the sprite's space. */
const box = { x: 0, y: 0, width: 0, height: 0 };

function pictureCommand({ _graphics: graphics }: Drawable): Command | undefined {
  const commands = graphics && graphics.cmds;
  for (let i = 0; commands && i < commands.length; i++) if (commands[i].texture) return commands[i];
  return undefined;
}

/**
 * The texture or the skin that is stretched over the whole sprite, whose size this leaves in `box`. It is
 * `null` if the sprite draws nothing, and `undefined` if it draws slices or commands.
 */
function stretchedTexture(sprite: Drawable): Texture | null | undefined {
  const { _texture: texture, _graphics: graphics } = sprite;
  if (texture) {
    // Until it is set, `width` is that of the trimmed picture.
    box.width = sprite._isWidthSet ? sprite.width : texture.sourceWidth;
    box.height = sprite._isHeightSet ? sprite.height : texture.sourceHeight;
    return texture;
  }
  if (!graphics) return null;
  const skin = skinOf(graphics);
  if (!skin) return undefined;
  box.width = graphics.width;
  box.height = graphics.height;
  const isResized = box.width !== skin.sourceWidth || box.height !== skin.sourceHeight;
  return isResized && gridOf(graphics, skin) ? undefined : skin;
}

const skinOf = (graphics: Graphics) => (typeof graphics._stateIndex === 'number' ? null : graphics._source);
const gridOf = (graphics: Graphics, skin: Texture) => graphics._sizeGrid || skin._sizeGrid;

export const showsPicture = (sprite: Drawable): boolean =>
  !!(sprite._texture || sprite.skin || sprite.src || sprite._graphics?._source || pictureCommand(sprite));

export class SpriteReader implements PictureReader {
  private readonly isLoader: boolean;
  /** Before 3.3, commands and slices were of the trimmed picture. */
  private readonly isBefore33: boolean;
  /** What `stretchedTexture` last gave `read`. */
  private texture: Texture | null | undefined = undefined;
  private width = 0;
  private height = 0;

  constructor(private readonly sprite: Drawable) {
    this.isLoader = 'fitMode' in sprite && '_content' in sprite;
    this.isBefore33 = !('globalTrans' in sprite);
  }

  read(out: Picture): void {
    const { sprite } = this;
    // These would otherwise wait until just before the render.
    if (sprite._clipChanged) sprite.changeClip?.();
    if (this.isLoader) sprite.updateLayout?.();
    const content = this.isLoader && sprite._content;
    this.readPicture(content || sprite, out);
    if (content) {
      out.left += content.x;
      out.top += content.y;
    }
  }

  isUnchanged(): boolean {
    const { sprite, texture } = this;
    if (texture === undefined || this.isLoader || sprite._clipChanged) return false;
    if (stretchedTexture(sprite) !== texture) return false;
    return texture === null || (box.width === this.width && box.height === this.height);
  }

  measure(texture: Texture, out: Float64Array): void {
    out[0] = texture.sourceWidth;
    out[1] = texture.sourceHeight;
    out[2] = texture.scaleRate || 1;
  }

  private readPicture(sprite: Drawable, out: Picture): void {
    box.x = box.y = 0;
    out.frame = null;
    const texture = (this.texture = stretchedTexture(sprite));
    this.width = box.width;
    this.height = box.height;
    if (texture) return readWhole(texture, out);
    const graphics = sprite._graphics;
    const skin = graphics && skinOf(graphics);
    if (skin) return this.readSlices(skin, gridOf(graphics, skin) || NO_BORDERS, out);
    const command = pictureCommand(sprite);
    if (command) this.readCommand(sprite, command, command.texture as Texture, out);
  }

  private readCommand(sprite: Drawable, command: Command, texture: Texture, out: Picture): void {
    if (command.width === undefined) {
      out.refusal = 'draws its picture on a mesh';
      return;
    }
    if (command.matrix) out.refusal = 'draws its picture through a matrix';
    const unitX = command.percent ? sprite.width : 1;
    const unitY = command.percent ? sprite.height : 1;
    box.x = command.x * unitX;
    box.y = command.y * unitY;
    box.width = command.width * unitX;
    box.height = command.height * unitY;
    if ('sizeGrid' in command)
      return this.readSlices(texture, command.sizeGrid || texture._sizeGrid || NO_BORDERS, out);
    if ('type' in command) return readRepeats(texture, command, out);
    if (this.isBefore33) {
      const scaleX = texture.width && box.width / texture.width;
      const scaleY = texture.height && box.height / texture.height;
      box.x -= texture.offsetX * scaleX;
      box.y -= texture.offsetY * scaleY;
      box.width = texture.sourceWidth * scaleX;
      box.height = texture.sourceHeight * scaleY;
    }
    readWhole(texture, out);
  }

  private readSlices(texture: Texture, grid: SizeGrid, out: Picture): void {
    const { across, down } = out;
    beginBox(texture, out);
    if (!this.isBefore33) {
      across.from = down.from = 0;
      across.to = out.width;
      down.to = out.height;
    }
    const pixels = this.isBefore33 ? 1 : texture.scaleRate || 1;
    down.startBorder = grid[0] * pixels;
    across.endBorder = grid[1] * pixels;
    down.endBorder = grid[2] * pixels;
    across.startBorder = grid[3] * pixels;
    across.borderScale = down.borderScale = 1 / pixels;
    if (grid[4]) {
      across.period = (across.to - across.from - across.startBorder - across.endBorder) / pixels;
      down.period = (down.to - down.from - down.startBorder - down.endBorder) / pixels;
    }
    across.shrinkBorders();
    down.shrinkBorders();
  }

  namesOf(frame: Frame): string[] {
    const { skin = '', _sources: cells } = this.sprite;
    const index = cells ? cells.indexOf(frame as Texture) : -1;
    if (index < 0) return [(frame as Texture).url || ''];
    // A Clip's cells are numbered as those of `--grid` are.
    return [`${skin.replace(/\.\w+$/, '')}_${index}`, ...(cells?.length === 1 ? [skin] : [])];
  }
}

const NO_BORDERS: SizeGrid = [0, 0, 0, 0];

function readWhole(texture: Texture, out: Picture): void {
  out.frame = texture;
  out.width = texture.sourceWidth * (texture.scaleRate || 1);
  out.height = texture.sourceHeight * (texture.scaleRate || 1);
  out.left = box.x;
  out.top = box.y;
  out.scaleX = out.width && box.width / out.width;
  out.scaleY = out.height && box.height / out.height;
}

/** Lays the trimmed picture out over the box. */
function beginBox(texture: Texture, out: Picture): void {
  const { across, down } = out;
  const pixels = texture.scaleRate || 1;
  readWhole(texture, out);
  out.beginLayout('resized');
  out.resizesHandWritten = true;
  out.scaleX = out.scaleY = 1;
  across.from = texture.offsetX * pixels;
  across.to = across.from + texture.width * pixels;
  across.length = box.width;
  down.from = texture.offsetY * pixels;
  down.to = down.from + texture.height * pixels;
  down.length = box.height;
}

/** A positive offset leaves the start of the box empty, and a negative one scrolls the picture. */
function readRepeats(texture: Texture, { type, offset }: Command, out: Picture): void {
  const { across, down } = out;
  const x = offset ? offset.x : 0;
  const y = offset ? offset.y : 0;
  const right =
    type === 'repeat-y' || type === 'no-repeat' ? Math.min(box.width, x + texture.width) : box.width;
  const bottom =
    type === 'repeat-x' || type === 'no-repeat' ? Math.min(box.height, y + texture.height) : box.height;
  beginBox(texture, out);
  across.period = texture.width;
  across.at = Math.max(x, 0);
  across.phase = Math.min(x, 0);
  across.length = right - across.at;
  down.period = texture.height;
  down.at = Math.max(y, 0);
  down.phase = Math.min(y, 0);
  down.length = bottom - down.at;
}
