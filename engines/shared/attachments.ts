// All that one adapter has attached in one world. The world saves and restores it along with itself.

import type { Collider, ColliderOptions, World } from '../../js-glue/api';
import { invalidArgument } from '../../js-glue/errors';
import type { Placement } from '../../js-glue/settings';
import type { Shape } from '../../js-glue/types';
import { Attachment, type AttachmentState } from './attachment';
import { Rider } from './carry';
import type { Engine, OutlineSource } from './engine';
import { moveSprite, noteMove } from './moves';
import { FileOutlines, type ShapesFile } from './outlines';
import { Scene } from './scene';

/** What a collider has until its source gives it a shape. It is at scale 0 for that time. */
const PLACEHOLDER: Shape = { type: 'circle', radius: 1 };

/** What a call of `attach` asks for. */
export interface Request<Node> {
  /** The game's value for the node: the node itself, or one of its components. */
  sprite: object;
  node: Node;
  /** Equal for requests that the same collider serves. */
  key: string;
  options: ColliderOptions<unknown> | undefined;
  /** Gives the source of the shape, and the node that it is drawn on. */
  open(): { source: OutlineSource; drawn: Node };
}

interface Saved<Node extends object> {
  space: Node | null;
  list: { attachment: Attachment<Node>; state: AttachmentState }[];
}

export class Attachments<Node extends object> {
  readonly scene: Scene<Node>;
  /** In the order attached. */
  private list: Attachment<Node>[] = [];
  private bySprite = new WeakMap<object, Map<string, Attachment<Node>[]>>();
  private readonly byCollider = new WeakMap<object, Attachment<Node>>();
  private readonly files = new WeakMap<ShapesFile, FileOutlines>();
  /** Reused by each pass, which overwrites their first items and never shortens them. */
  private readonly moved: (Attachment<Node> | undefined)[] = [];
  private readonly riders: (Rider<Node> | undefined)[] = [];

  constructor(
    private readonly world: World<unknown>,
    engine: Engine<Node>,
  ) {
    this.scene = new Scene(engine);
  }

  static of<Node extends object>(world: World<unknown>, engine: Engine<Node>): Attachments<Node> {
    const extensions = world && world._extensions;
    if (!extensions) throw invalidArgument('world', world, 'a World of this version of hitpoly');
    return (extensions[engine.name] ||
      (extensions[engine.name] = new Attachments(world, engine))) as Attachments<Node>;
  }

  outlinesOf(file: ShapesFile): FileOutlines {
    const outlines = this.files.get(file) || new FileOutlines(this.world, file);
    this.files.set(file, outlines);
    return outlines;
  }

  attach(request: Request<Node>): Collider<unknown> {
    this.scene.beginPass(false);
    const attachment = this.reuse(request) || this.add(request);
    attachment.hasLeftSinceAttach = false;
    return attachment.collider;
  }

  private reuse({ sprite, key, options }: Request<Node>): Attachment<Node> | undefined {
    const data = options && options.data !== undefined ? options.data : sprite;
    const candidates = this.sameAs(sprite, key);
    for (const each of candidates) each.noteDepartures();
    // A pool's sprite gets new data at each spawn, whereas one that has stayed in play wants a second
    // collider.
    const found =
      candidates.find((each) => each.givenData === data) ||
      candidates.find((each) => each.hasLeftSinceAttach);
    if (!found) return undefined;
    if (found.hasLeft || found.isInPlay !== found.drawn.isInPlay || found.hasSpriteMoved()) found.place();
    if (found.givenData !== data) found.collider.data = found.givenData = data;
    return found;
  }

  private add(request: Request<Node>): Attachment<Node> {
    const { scene } = this;
    const { sprite, node, key, options } = request;
    const { source, drawn } = request.open();
    const collider = this.world.add(PLACEHOLDER, options);
    try {
      const offset = placementOf(collider);
      const attachment = new Attachment(
        collider,
        sprite,
        scene.nodeFor(node),
        scene.nodeFor(drawn),
        source,
        offset,
        key,
      );
      const isEnabled = collider.enabled && attachment.isInPlay;
      // While it is disabled, a continuous world starts no path for it.
      collider.enabled = false;
      attachment.place();
      collider.enabled = isEnabled;
      if (scene.engine.up) collider._setDefaultUp(scene.engine.up);
      if (collider.data === undefined) collider.data = sprite;
      attachment.givenData = collider.data;
      this.register(attachment);
      return attachment;
    } catch (error) {
      collider.remove();
      throw error;
    }
  }

  /** The list of a sprite's attachments with this key, less those that have been removed. */
  private sameAs(sprite: object, key: string): Attachment<Node>[] {
    const byKey = this.bySprite.get(sprite) || new Map<string, Attachment<Node>[]>();
    const live = (byKey.get(key) || []).filter((each) => !each.collider.removed && !each.isDestroyed());
    this.bySprite.set(sprite, byKey.set(key, live));
    return live;
  }

  private register(attachment: Attachment<Node>): void {
    this.list.push(attachment);
    this.sameAs(attachment.sprite, attachment.key).push(attachment);
    this.byCollider.set(attachment.collider, attachment);
  }

  private forget({ sprite, key }: Attachment<Node>): void {
    if (this.sameAs(sprite, key).length === 0) this.bySprite.get(sprite)?.delete(key);
  }

  moveSprites(): void {
    this.scene.beginPass(false);
    this.followColliders(false);
  }

  sync(): void {
    const { riders } = this;
    this.scene.beginPass(true);
    const riderCount = this.followColliders(true);
    for (let i = 0; i < riderCount; i++) riders[i]?.beforePlacing(this.byCollider);
    const fault = this.placeAll();
    for (let i = 0; i < riderCount; i++) {
      riders[i]?.afterPlacing();
      riders[i] = undefined;
    }
    if (fault) throw fault;
  }

  setSpace(space: Node | null): void {
    const { scene } = this;
    if (space === scene.space) return;
    scene.beginPass(false);
    this.followColliders(true);
    scene.space = space;
    for (const attachment of this.list) attachment.forgetRecord();
    scene.beginPass(true);
    const fault = this.placeAll();
    // The colliders have new coordinates, but have not travelled.
    for (const { collider } of this.list) collider.teleport(collider.x, collider.y);
    if (fault) throw fault;
  }

  /** Moves the sprites whose colliders have moved. Fills `riders`, and returns their number. */
  private followColliders(yieldsToGame: boolean): number {
    const { list, moved, riders } = this;
    let movedCount = 0;
    let riderCount = 0;
    for (let i = 0; i < list.length; i++) {
      const attachment = list[i];
      const { collider } = attachment;
      if (collider.removed) {
        attachment.forgetRecord();
        continue;
      }
      if (collider._hasWalked)
        riders[riderCount++] = attachment.rider || (attachment.rider = new Rider(attachment));
      if (collider._isAt(attachment)) continue;
      if (noteMove(attachment, yieldsToGame)) moved[movedCount++] = attachment;
    }
    for (let i = 0; i < movedCount; i++) {
      moveSprite(moved[i] as Attachment<Node>);
      moved[i] = undefined;
    }
    return riderCount;
  }

  /** Returns the first error, so that one sprite's fault does not leave the others behind. */
  private placeAll(): unknown {
    const { list, scene } = this;
    let kept = 0;
    let fault: unknown;
    for (let i = 0; i < list.length; i++) {
      const attachment = list[i];
      try {
        if (!attachment.follow(scene) && !this.placeOrRemove(attachment)) continue;
      } catch (error) {
        fault = fault || error;
      }
      if (kept++ < i) list[kept - 1] = attachment;
    }
    if (kept < list.length) list.length = kept;
    return fault;
  }

  /** Returns whether the attachment stays. */
  private placeOrRemove(attachment: Attachment<Node>): boolean {
    if (attachment.collider.removed || attachment.isDestroyed()) {
      attachment.collider.remove();
      this.forget(attachment);
      return false;
    }
    attachment.place();
    return true;
  }

  save(): Saved<Node> {
    this.noteDepartures();
    return {
      space: this.scene.space,
      list: this.list.map((attachment) => ({ attachment, state: attachment.save() })),
    };
  }

  /** `saved` is undefined if nothing had been attached yet. */
  restore(saved: unknown): void {
    const { space = null, list = [] } = (saved || {}) as Partial<Saved<Node>>;
    this.scene.space = space;
    const isSameList =
      list.length === this.list.length && list.every(({ attachment }, i) => attachment === this.list[i]);
    if (!isSameList) {
      this.list = [];
      this.bySprite = new WeakMap();
      for (const { attachment } of list) this.register(attachment);
    }
    // Departures since the save belong to frames that have been undone.
    this.noteDepartures();
    for (const { attachment, state } of list) attachment.restore(state);
  }

  private noteDepartures(): void {
    this.scene.pass++;
    for (const attachment of this.list) if (!attachment.isDestroyed()) attachment.noteDepartures();
  }
}

/** The placement that a new collider's options gave it, unless that leaves its shape as it is. */
function placementOf({
  x,
  y,
  rotation,
  scaleX,
  scaleY,
  skew,
  pivotX,
  pivotY,
}: Placement): Placement | undefined {
  const isIdentity = !(x || y || rotation || skew || pivotX || pivotY) && scaleX === 1 && scaleY === 1;
  return isIdentity ? undefined : { x, y, rotation, scaleX, scaleY, skew, pivotX, pivotY };
}
