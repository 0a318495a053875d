// `attach` and `sync`, for any engine.

import type { Collider } from '../js-glue/collider';
import { HitpolyError, invalidArgument } from '../js-glue/errors';
import type { Shape } from '../js-glue/types';
import type { ColliderOptions, World } from '../js-glue/api';
import { ACTIVE, DESTROYED, Shared, View } from './engine';
import type { Engine, Reader, Status } from './engine';
import { FileOutlines, isShapesFile, outlineOf } from './outlines';
import type { Outline, ShapesFile } from './outlines';
import { Placement } from './placement';

/** A shape, or a shapes file from which the sprite's current frame chooses one. */
export type Outlines = Shape | ShapesFile;

/** Those of `world.add`. Any that place the shape do so within the sprite. */
export type AttachOptions = ColliderOptions<unknown>;

/** For a sprite with no picture yet, which is at scale 0. */
const PLACEHOLDER: Shape = { type: 'circle', radius: 1 };

class Attachment extends Placement {
  /** The frame that `outline` is of. */
  frame: object | null | undefined;

  constructor(
    collider: Collider<unknown>,
    readonly reader: Reader,
    readonly file: FileOutlines | undefined,
    public outline: Outline,
    public status: Status,
    frame: View['frame'],
  ) {
    super(collider);
    this.frame = frame;
  }

  /** Returns whether the collider is still in its world. */
  sync(view: View): boolean {
    const { collider, file } = this;
    if (this.collider.removed) return false;
    const status = this.reader.read(view);
    if (status === DESTROYED) {
      collider.remove();
      return false;
    }
    // First, so that a pooled sprite goes out of play even if its frame has no outline.
    if (status !== this.status) {
      collider.enabled = status === ACTIVE;
      this.status = status;
    }
    if (file !== undefined && view.frame !== this.frame) this.show(view.frame, file.of(view.frame));
    this.follow(view, this.outline);
    return true;
  }

  private show(frame: View['frame'], outline: Outline): void {
    if (outline !== this.outline && outline.shape) this.collider.shape = outline.shape;
    this.outline = outline;
    this.frame = frame;
  }
}

type Saved = { attachment: Attachment } & Pick<Attachment, 'frame' | 'outline' | 'status'>;

/** What one engine has attached in one world, which saves and restores it along with itself. */
class Attachments {
  list: Attachment[] = [];
  readonly files = new WeakMap<ShapesFile, FileOutlines>();
  readonly shared = new Shared();
  readonly view = new View();

  save(): Saved[] {
    return this.list.map((attachment) => {
      const { frame, outline, status } = attachment;
      return { attachment, frame, outline, status };
    });
  }

  restore(saved: unknown): void {
    this.list = ((saved || []) as Saved[]).map(({ attachment, frame, outline, status }) =>
      Object.assign(attachment, { frame, outline, status }),
    );
  }

  /** One sprite's fault does not leave the others behind: it is thrown once they are done. */
  sync(): void {
    const { list, view } = this;
    let kept = 0;
    let fault: unknown;
    this.shared.pass++;
    for (let i = 0; i < list.length; i++) {
      let stays = true;
      try {
        stays = list[i].sync(view);
      } catch (error) {
        fault = fault || error;
      }
      if (stays && kept++ < i) list[kept - 1] = list[i];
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
  const { view } = attachments;
  attachments.shared.pass++;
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
  const attachment = new Attachment(collider, reader, file, outline, status, view.frame);
  try {
    attachment.follow(view, outline);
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
