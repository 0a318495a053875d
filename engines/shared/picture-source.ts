// The shape of a collider that outlines a sprite's picture.

import type { World } from '../../js-glue/api';
import { HitpolyError } from '../../js-glue/errors';
import type { Shape } from '../../js-glue/types';
import type { Frame, OutlineSource, PictureReader } from './engine';
import type { FrameChanges } from './frame-changes';
import { PlacedOutline } from './layout';
import { FileOutlines, NO_OUTLINE, type Outline } from './outlines';
import { AxisLayout, Picture } from './picture';
import { Matrix, type Transform } from './transform';

const picture = new Picture();
/** Takes an outline to the pixels that the engine has, which may be more or fewer than were traced. */
const stretch = new Matrix();

/** The shape for one layout. It is built again only when the outline or the layout changes. */
interface LaidOut {
  outline: Outline;
  across: AxisLayout;
  down: AxisLayout;
  shape: Shape | null;
}

export class PictureSource implements OutlineSource {
  private readonly file: FileOutlines | undefined;
  private frame: Frame | null | undefined = undefined;
  /** The one outline that was given, or the file's outline for `frame`. */
  private outline: Outline;
  private laidOut: LaidOut | undefined = undefined;
  /** What the last `read` found: whether the picture is `whole`, and the watch on its frame. */
  isWhole = false;
  frameChanges: FrameChanges | undefined = undefined;
  /** Where the shape lies in the node's space, as in a `Picture`. */
  private left = 0;
  private top = 0;
  private scaleX = 1;
  private scaleY = 1;

  constructor(
    private readonly world: World<unknown>,
    private readonly scene: { changesOf(frame: object): FrameChanges },
    readonly reader: PictureReader,
    outlines: FileOutlines | Outline,
  ) {
    this.file = outlines instanceof FileOutlines ? outlines : undefined;
    this.outline = outlines instanceof FileOutlines ? NO_OUTLINE : outlines;
  }

  read(transform: Transform): Shape | null {
    picture.reset();
    this.reader.read(picture);
    if (picture.refusal !== '' && this.isTraced()) throw cannotFollow(picture.refusal);
    if (picture.frame !== this.frame) this.show(picture.frame);
    this.isWhole = picture.mode === 'whole';
    if (this.isWhole) stretchOver(this.outline);
    const shape = this.isWhole ? this.outline.shape : this.laidOutShape();
    this.left = picture.left;
    this.top = picture.top;
    this.scaleX = picture.scaleX;
    this.scaleY = picture.scaleY;
    this.enterPicture(transform);
    return shape;
  }

  /** Makes `transform` place the shape in place of the node's space, as last read. A pose stays a pose. */
  enterPicture(transform: Transform): void {
    const { left, top, scaleX, scaleY } = this;
    transform.anchorX = scaleX === 0 ? 0 : (transform.anchorX - left) / scaleX;
    transform.anchorY = scaleY === 0 ? 0 : (transform.anchorY - top) / scaleY;
    transform.a *= scaleX;
    transform.b *= scaleX;
    transform.c *= scaleY;
    transform.d *= scaleY;
  }

  private show(frame: Frame | null | undefined): void {
    if (this.file !== undefined) this.outline = this.file.of(frame, this.reader);
    this.frame = frame;
    this.frameChanges = frame && typeof frame === 'object' ? this.scene.changesOf(frame) : undefined;
  }

  private isTraced(): boolean {
    return this.file !== undefined || this.outline.width > 0;
  }

  private laidOutShape(): Shape | null {
    const { laidOut } = this;
    const isCurrent =
      laidOut !== undefined &&
      laidOut.outline === this.outline &&
      laidOut.across.equals(picture.across) &&
      laidOut.down.equals(picture.down);
    return isCurrent ? laidOut.shape : (this.laidOut = this.layOut()).shape;
  }

  private layOut(): LaidOut {
    const { outline } = this;
    const across = Object.assign(new AxisLayout(), picture.across);
    const down = Object.assign(new AxisLayout(), picture.down);
    if (outline.shape === null) return { outline, across, down, shape: null };
    readStretch(outline);
    const placed = new PlacedOutline(this.world, outline.shape, stretch);
    const isInBoxUnits =
      picture.mode === 'resized' &&
      !this.isTraced() &&
      !(picture.resizesHandWritten && placed.fitsIn(picture.width, picture.height));
    return { outline, across, down, shape: isInBoxUnits ? outline.shape : placed.layOut(across, down) };
  }
}

function readStretch({ width, height, padding }: Outline): void {
  // An engine counts the padding in the size of an untrimmed frame, and not in that of a trimmed one.
  const isPadded = picture.width === width + 2 * padding && picture.height === height + 2 * padding;
  const isStretched = width > 0 && picture.width > 0 && picture.height > 0 && !isPadded;
  stretch.a = isStretched ? picture.width / width : 1;
  stretch.d = isStretched ? picture.height / height : 1;
  stretch.e = stretch.f = padding;
}

/** Makes `picture` place the outline's pixels in place of its own. */
function stretchOver(outline: Outline): void {
  readStretch(outline);
  picture.left += stretch.e * picture.scaleX;
  picture.top += stretch.f * picture.scaleY;
  picture.scaleX *= stretch.a;
  picture.scaleY *= stretch.d;
}

function cannotFollow(refusal: string): HitpolyError {
  const remedy = 'draw it another way, or pass a hand-written shape';
  return new HitpolyError(
    'INVALID_ARGUMENT',
    `The sprite ${refusal}, so no traced outline can follow it: ${remedy}.`,
  );
}
