// `attach` and `sync`, for any engine.

import type { Collider } from '../collider';
import { HitpolyError, invalidArgument } from '../errors';
import type { Shape } from '../types';
import type { ColliderOptions, World } from '../api';
import { ACTIVE, DESTROYED, Matrix, View } from './engine';
import type { Engine, Reader } from './engine';
import { FileOutlines, isShapesFile, outlineOf } from './outlines';
import type { Outline, ShapesFile } from './outlines';

/** A shape, or a shapes file from which the sprite's current frame chooses one. */
export type Outlines = Shape | ShapesFile;

/** Those of `world.add`. Any that place the shape do so within the sprite. */
export type AttachOptions = ColliderOptions<unknown>;

/** For a sprite with no picture yet, which is at scale 0. */
const PLACEHOLDER: Shape = { type: 'circle', radius: 1 };

const view = new View();

/** The axes last given to a collider, and what it made of them: a game or a restore may change that. */
class Axes {
  a = NaN;
  b = NaN;
  c = NaN;
  d = NaN;
  private rotation = NaN;
  private scaleX = NaN;
  private scaleY = NaN;
  private skew = NaN;

  note(collider: Collider<unknown>): void {
    this.rotation = collider.rotation;
    this.scaleX = collider.scaleX;
    this.scaleY = collider.scaleY;
    this.skew = collider.skew;
  }

  areKeptBy({ rotation, scaleX, scaleY, skew }: Collider<unknown>): boolean {
    return (
      rotation === this.rotation && scaleX === this.scaleX && scaleY === this.scaleY && skew === this.skew
    );
  }
}

class Attachment {
  private readonly axes = new Axes();
  /** The frame that `outline` is of. */
  frame: object | null | undefined = view.frame;
  /** Where the options put the shape within the picture, if anywhere else. */
  readonly inset: Matrix | undefined;

  constructor(
    readonly collider: Collider<unknown>,
    readonly reader: Reader,
    readonly file: FileOutlines | undefined,
    public outline: Outline,
    public isActive: boolean,
  ) {
    this.inset = placementOf(collider);
  }

  /** Returns whether the collider is still in its world. */
  sync(): boolean {
    const { collider, file } = this;
    if (collider.removed) return false;
    const status = this.reader.read(view);
    if (status === DESTROYED) {
      collider.remove();
      return false;
    }
    // First, so that a pooled sprite goes out of play even if its frame has no outline.
    if (this.isActive !== (status === ACTIVE)) collider.enabled = this.isActive = status === ACTIVE;
    if (file && view.frame !== this.frame) this.show(file.of(view.frame));
    this.place();
    return true;
  }

  private show(outline: Outline): void {
    if (outline !== this.outline && outline.shape) this.collider.shape = outline.shape;
    this.outline = outline;
    this.frame = view.frame;
  }

  /** Lays the collider where `view` says. */
  place(): void {
    const { collider, outline, inset } = this;
    let { a, b, c, d, anchorX, anchorY } = view;
    if (!outline.shape) {
      a = b = c = d = 0;
    } else if (outline.width > 0 && view.frame && view.width > 0 && view.height > 0) {
      // The engine may have the picture at another size than it was traced at.
      const scaleX = view.width / outline.width;
      const scaleY = view.height / outline.height;
      a *= scaleX;
      b *= scaleX;
      c *= scaleY;
      d *= scaleY;
      anchorX /= scaleX;
      anchorY /= scaleY;
    }
    if (inset) {
      const area = inset.a * inset.d - inset.b * inset.c;
      const x = anchorX - inset.e;
      const y = anchorY - inset.f;
      anchorX = area && (inset.d * x - inset.c * y) / area;
      anchorY = area && (inset.a * y - inset.b * x) / area;
      const firstA = a * inset.a + c * inset.b;
      const firstB = b * inset.a + d * inset.b;
      c = a * inset.c + c * inset.d;
      d = b * inset.c + d * inset.d;
      a = firstA;
      b = firstB;
    }
    if (collider.pivotX !== anchorX) collider.pivotX = anchorX;
    if (collider.pivotY !== anchorY) collider.pivotY = anchorY;
    // Most sprites only move from one frame to the next, and that needs no call into wasm.
    const { axes } = this;
    if (a !== axes.a || b !== axes.b || c !== axes.c || d !== axes.d || !axes.areKeptBy(collider)) {
      collider.setMatrix(a, b, c, d, view.e - a * anchorX - c * anchorY, view.f - b * anchorX - d * anchorY);
      axes.a = a;
      axes.b = b;
      axes.c = c;
      axes.d = d;
      axes.note(collider);
    }
    if (collider.x !== view.e || collider.y !== view.f) collider.moveTo(view.e, view.f);
  }
}

/** The matrix of a collider's pose, unless that leaves its shape as it is. */
function placementOf(collider: Collider<unknown>): Matrix | undefined {
  const { x, y, rotation, scaleX, scaleY, skew, pivotX, pivotY } = collider;
  if (!(x || y || rotation || skew || pivotX || pivotY) && scaleX === 1 && scaleY === 1) return undefined;
  const [cos, sin, lean] = [Math.cos(rotation), Math.sin(rotation), Math.tan(skew)];
  const [a, b, c, d] = [cos * scaleX, sin * scaleX, (cos * lean - sin) * scaleY, (sin * lean + cos) * scaleY];
  return { a, b, c, d, e: x - a * pivotX - c * pivotY, f: y - b * pivotX - d * pivotY };
}

type Saved = { attachment: Attachment } & Pick<Attachment, 'frame' | 'outline' | 'isActive'>;

/** What one engine has attached in one world, which saves and restores it along with itself. */
class Attachments {
  list: Attachment[] = [];
  readonly files = new WeakMap<ShapesFile, FileOutlines>();
  readonly shared = {};

  save(): Saved[] {
    return this.list.map((attachment) => {
      const { frame, outline, isActive } = attachment;
      return { attachment, frame, outline, isActive };
    });
  }

  restore(saved: unknown): void {
    this.list = ((saved || []) as Saved[]).map(({ attachment, frame, outline, isActive }) =>
      Object.assign(attachment, { frame, outline, isActive }),
    );
  }

  /** One sprite's fault does not leave the others behind: it is thrown once they are done. */
  sync(): void {
    const { list } = this;
    let kept = 0;
    let fault: unknown;
    for (let i = 0; i < list.length; i++) {
      let stays = true;
      try {
        stays = list[i].sync();
      } catch (error) {
        fault = fault || error;
      }
      if (stays) list[kept++] = list[i];
    }
    if (kept < list.length) list.length = kept;
    if (fault) throw fault;
  }
}

function attachmentsOf<Data>(world: World<Data>, engine: string): Attachments {
  const companions = world && world._companions;
  if (!companions) throw invalidArgument('world', world, 'a World of this version of hitpoly');
  return (companions[engine] || (companions[engine] = new Attachments())) as Attachments;
}

/** @internal */
export function attachTo<Sprite, Data>(
  engine: Engine<Sprite>,
  world: World<Data>,
  sprite: Sprite,
  outlines: Outlines,
  options: AttachOptions | undefined,
): Collider<Data> {
  const attachments = attachmentsOf(world, engine.name);
  if (!engine.isSprite(Object(sprite))) throw invalidArgument('sprite', sprite, engine.expected);
  const reader = engine.readerOf(sprite, attachments.shared);
  const status = reader.read(view);
  if (status === DESTROYED)
    throw new HitpolyError('INVALID_ARGUMENT', 'sprite is destroyed: pass a live one.');

  let file: FileOutlines | undefined;
  if (isShapesFile(outlines)) {
    if (view.frame === undefined) {
      throw new HitpolyError(
        'INVALID_ARGUMENT',
        'sprite has no frame to choose an outline by: pass one shape.',
      );
    }
    file = attachments.files.get(outlines) || new FileOutlines(world, outlines, engine.namesOf);
    attachments.files.set(outlines, file);
  }
  const outline = file ? file.of(view.frame) : outlineOf(outlines as Shape);
  const collider = world.add(
    file && !outline.shape ? PLACEHOLDER : (outline.shape as Shape),
    options as never,
  );
  const attachment = new Attachment(collider, reader, file, outline, status === ACTIVE);
  try {
    attachment.place();
  } catch (error) {
    collider.remove();
    throw error;
  }
  if (collider.data === undefined) collider.data = sprite as unknown as Data;
  if (status !== ACTIVE) collider.enabled = false;
  attachments.list.push(attachment);
  return collider;
}

/** @internal */
export function syncAll<Data>(engine: string, world: World<Data>): void {
  attachmentsOf(world, engine).sync();
}
