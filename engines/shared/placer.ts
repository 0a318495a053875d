// Lays one collider over one node, and keeps it there cheaply while only the node's transform changes.
//
// A full placement reads the node's ancestors and its picture, and records what it depended on. `follow`
// checks that record, and then computes only the transform, or only the position and the rotation if the axes
// are the same too. Each way gives the same bits. The record is plain fields of this one object, since each
// further object costs a load for every sprite.

import type { PlacedPose } from '../../js-glue/adapter';
import type { Collider } from '../../js-glue/api';
import type { Placement } from '../../js-glue/settings';
import type { Container } from './container';
import type { Departures } from './departures';
import type { Engine, OutlineSource, PictureReader } from './engine';
import type { FrameChanges } from './frame-changes';
import { PictureSource } from './picture-source';
import type { Scene, SceneNode } from './scene';
import { Transform, Vector } from './transform';

/** In pixels. A smaller difference between a sprite and its collider is the rounding of a matrix. */
const ROUNDING = 1e-8;

const transform = new Transform();
const point = new Vector();

export class Placer<Node extends object> implements PlacedPose {
  /** The pose that the collider was last given. If it is elsewhere now, the game has moved it. */
  placedX = 0;
  placedY = 0;
  placedRotation = 0;
  placedScaleX = 0;
  placedScaleY = 0;
  placedVersion = 0;
  /** The sprite's own position when the collider was given that pose. */
  spriteX = 0;
  spriteY = 0;
  /** Whether the sprite's position was derived from the collider's, and so may differ by rounding. */
  isRounded = false;

  /** The pass of the last full placement, or -1 if the next placement must be a full one. */
  private recordedIn = -1;
  /** What the last full placement depended on. */
  private parent: SceneNode<Node> | null = null;
  private wasActive = false;
  private departureCount = 0;
  private frameChanges: FrameChanges | undefined = undefined;
  private readonly node: Node;
  private readonly departures: Departures;
  private readonly reader: PictureReader | undefined;

  /** The node's own axes and anchor as of the pass `axesReadIn`, and what takes them into the world. */
  private axesReadIn = -1;
  private a = 0;
  private b = 0;
  private c = 0;
  private d = 0;
  private anchorX = 0;
  private anchorY = 0;
  private rotation = 0;
  private isPose = false;
  private outer: Container;
  /** Whether the collider's rotation is just the node's added to that of `outer`. */
  private turnsWithNode = false;

  /**
   * `owner` is the node that is moved, and `drawn` is the one that the collider lies over: the same node, or
   * the child that shows a prefab's picture. `offset` places the shape within the picture.
   */
  constructor(
    readonly collider: Collider<unknown>,
    readonly sprite: object,
    readonly owner: SceneNode<Node>,
    readonly drawn: SceneNode<Node>,
    protected readonly source: OutlineSource,
    private readonly offset: Placement | undefined,
  ) {
    this.node = drawn.node;
    this.departures = drawn.departures;
    this.reader = source instanceof PictureSource ? source.reader : undefined;
    this.outer = drawn.scene.top;
  }

  /** Places the collider and returns true, unless that needs a full placement. */
  follow(scene: Scene<Node>): boolean {
    if (!this.isAsRecorded(scene)) return false;
    const { engine } = scene;
    const local = transform;
    engine.readTransform(this.node, local);
    if (!this.hasSameAxes(local)) {
      this.followAxes();
      return true;
    }
    this.outer.applyToMove(local);
    if (!this.turnsWithNode) local.rotation = this.placedRotation;
    if (this.isRounded || scene.space !== null) this.ignoreRounding();
    if (!this.collider._move(local, this)) return false;
    this.noteSpritePosition(engine);
    return true;
  }

  private isAsRecorded({ engine, pass }: Scene<Node>): boolean {
    const { recordedIn, node, drawn, parent, departures, frameChanges } = this;
    if (recordedIn < 0 || drawn.changedIn > recordedIn) return false;
    if (departures.deactivations + departures.removals !== this.departureCount) return false;
    if (engine.isDestroyed(node) || (this.sprite !== node && engine.isDestroyed(this.sprite))) return false;
    if (parent === null) {
      if (engine.parentOf(node) !== null || engine.isStage(node, drawn) !== this.wasActive) return false;
    } else {
      if (engine.parentOf(node) !== parent.node || engine.isActive(node) !== this.wasActive) return false;
      if (parent.containerReadIn !== pass) parent.readContainer();
      if (parent.changedIn > recordedIn) return false;
    }
    const reader = this.reader as PictureReader;
    if (frameChanges !== undefined) {
      if (frameChanges.measuredIn !== pass) frameChanges.measure(reader);
      if (frameChanges.changedIn > recordedIn) return false;
    }
    return reader.isUnchanged();
  }

  private hasSameAxes(local: Transform): boolean {
    return (
      local.a === this.a &&
      local.b === this.b &&
      local.c === this.c &&
      local.d === this.d &&
      local.anchorX === this.anchorX &&
      local.anchorY === this.anchorY &&
      local.isPose === this.isPose &&
      (this.turnsWithNode || local.rotation === this.rotation) &&
      this.outer.axesChangedIn <= this.axesReadIn
    );
  }

  private followAxes(): void {
    const { recordedIn } = this;
    // If the placement throws, the next one is a full one.
    this.recordedIn = -1;
    this.noteAxes();
    this.outer.apply(transform);
    (this.source as PictureSource).enterPicture(transform);
    this.finishPlacement();
    this.recordedIn = recordedIn;
  }

  private noteAxes(): void {
    const local = transform;
    this.axesReadIn = this.drawn.scene.pass;
    this.a = local.a;
    this.b = local.b;
    this.c = local.c;
    this.d = local.d;
    this.anchorX = local.anchorX;
    this.anchorY = local.anchorY;
    this.rotation = local.rotation;
    this.isPose = local.isPose;
  }

  /** Makes the next placement a full one. */
  forgetRecord(): void {
    this.recordedIn = -1;
  }

  /** Returns the transform of the node's space, for the caller to change into that of the shape. */
  protected beginPlacement(): Transform {
    const { drawn } = this;
    drawn.scene.engine.readTransform(drawn.node, transform);
    this.noteAxes();
    drawn.toWorld(transform);
    return transform;
  }

  protected finishPlacement(): void {
    const { collider, owner, offset } = this;
    if (this.isRounded || owner.scene.space !== null) this.ignoreRounding();
    collider._place(transform, offset);
    collider._readPose(this);
    this.turnsWithNode = transform.isPose && offset === undefined;
    this.noteSpritePosition(owner.scene.engine);
  }

  /** Records what the full placement that has just ended depended on, if `follow` can check all of that. */
  protected record(): void {
    const { drawn, source, departures } = this;
    const { scene, node, parent } = drawn;
    if (!(source instanceof PictureSource && source.isWhole) || node === scene.space) return;
    this.parent = parent;
    this.outer = drawn.readOuter();
    this.wasActive = parent === null ? drawn.isInPlay : scene.engine.isActive(node);
    this.departureCount = departures.deactivations + departures.removals;
    const frameChanges = (this.frameChanges = source.frameChanges);
    if (frameChanges && frameChanges.measuredIn !== scene.pass) frameChanges.measure(source.reader);
    this.recordedIn = scene.pass;
  }

  noteSpritePosition(engine: Engine<Node>): void {
    engine.readPosition(this.owner.node, point);
    this.spriteX = point.x;
    this.spriteY = point.y;
  }

  /** Whether the game has changed the sprite's own position since the collider was placed. */
  hasSpriteMoved(): boolean {
    this.owner.scene.engine.readPosition(this.owner.node, point);
    return point.x !== this.spriteX || point.y !== this.spriteY;
  }

  /** A move ends exactly in touch with a solid, and rounding would turn that into a hit. */
  private ignoreRounding(): void {
    this.collider._readPosition(point);
    if (Math.abs(transform.e - point.x) < ROUNDING) transform.e = point.x;
    if (Math.abs(transform.f - point.y) < ROUNDING) transform.f = point.y;
  }
}
