// The shape of a collider that outlines a sprite's picture.

import type { World } from '../../js-glue/api';
import { HitpolyError } from '../../js-glue/errors';
import type { Shape } from '../../js-glue/types';
import type { Frame, PictureReader, ShapeSource } from './engine';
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

export class PictureSource implements ShapeSource {
  private readonly file: FileOutlines | undefined;
  private frame: Frame | null | undefined = undefined;
  /** That of `frame`, if there is a file. */
  private outline: Outline;
  private laidOut: LaidOut | undefined = undefined;

  constructor(
    private readonly world: World<unknown>,
    private readonly reader: PictureReader,
    outlines: FileOutlines | Outline,
  ) {
    this.file = outlines instanceof FileOutlines ? outlines : undefined;
    this.outline = outlines instanceof FileOutlines ? NO_OUTLINE : outlines;
  }

  read(transform: Transform): Shape | null {
    picture.reset();
    this.reader.read(picture);
    if (picture.refusal !== '' && this.isTraced()) throw cannotFollow(picture.refusal);
    if (this.file !== undefined && picture.frame !== this.frame) {
      this.outline = this.file.of(picture.frame, this.reader);
      this.frame = picture.frame;
    }
    const { outline } = this;
    if (picture.mode !== 'whole') return this.readLaidOut(transform);
    if (outline.width !== picture.width || outline.height !== picture.height || outline.padding !== 0) {
      readStretch(outline);
      picture.left += stretch.e * picture.scaleX;
      picture.top += stretch.f * picture.scaleY;
      picture.scaleX *= stretch.a;
      picture.scaleY *= stretch.d;
    }
    enterPicture(transform, picture);
    return outline.shape;
  }

  private isTraced(): boolean {
    return this.file !== undefined || this.outline.width > 0;
  }

  private readLaidOut(transform: Transform): Shape | null {
    let { laidOut } = this;
    const { across, down } = picture;
    if (!(
      laidOut &&
      laidOut.outline === this.outline &&
      laidOut.across.equals(across) &&
      laidOut.down.equals(down)
    )) {
      laidOut = this.laidOut = this.layOut();
    }
    enterPicture(transform, picture);
    return laidOut.shape;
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

/** Makes `transform` place the picture's pixels in place of the node's space. A pose stays a pose. */
export function enterPicture(
  transform: Transform,
  { left, top, scaleX, scaleY }: Pick<Picture, 'left' | 'top' | 'scaleX' | 'scaleY'>,
): void {
  transform.anchorX = scaleX === 0 ? 0 : (transform.anchorX - left) / scaleX;
  transform.anchorY = scaleY === 0 ? 0 : (transform.anchorY - top) / scaleY;
  transform.a *= scaleX;
  transform.b *= scaleX;
  transform.c *= scaleY;
  transform.d *= scaleY;
}

function cannotFollow(refusal: string): HitpolyError {
  const remedy = 'draw it another way, or pass a hand-written shape';
  return new HitpolyError(
    'INVALID_ARGUMENT',
    `The sprite ${refusal}, so no traced outline can follow it: ${remedy}.`,
  );
}
