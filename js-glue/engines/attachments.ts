// `attach` and `sync`, for any engine.

import type { Collider } from '../collider';
import { HitpolyError, invalidArgument } from '../errors';
import type { Shape } from '../types';
import type { ColliderOptions, World } from '../api';
import { ACTIVE, DESTROYED, View } from './engine';
import type { Engine, Reader } from './engine';
import { FileOutlines, isShapesFile, outlineOf } from './outlines';
import type { Outline, ShapesFile } from './outlines';
import { Placement } from './placement';

/** A shape, or a shapes file from which the sprite's current frame chooses one. */
export type Outlines = Shape | ShapesFile;

/** Those of `world.add`. Any that place the shape do so within the sprite. */
export type AttachOptions = ColliderOptions<unknown>;

/** For a sprite with no picture yet, which is at scale 0. */
const PLACEHOLDER: Shape = { type: 'circle', radius: 1 };

const view = new View();

class Attachment {
  /** The frame that `outline` is of. */
  frame: object | null | undefined = view.frame;
  readonly placement: Placement;

  constructor(
    readonly collider: Collider<unknown>,
    readonly reader: Reader,
    readonly file: FileOutlines | undefined,
    public outline: Outline,
    public isActive: boolean,
  ) {
    this.placement = new Placement(collider);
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
    this.placement.follow(view, this.outline);
    return true;
  }

  private show(outline: Outline): void {
    if (outline !== this.outline && outline.shape) this.collider.shape = outline.shape;
    this.outline = outline;
    this.frame = view.frame;
  }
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
    attachment.placement.follow(view, outline);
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
