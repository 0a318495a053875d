// One collider that follows one node.

import type { Collider } from '../../js-glue/api';
import type { Placement } from '../../js-glue/settings';
import type { Shape } from '../../js-glue/types';
import type { Rider } from './carry';
import type { ShapeSource } from './engine';
import type { SceneNode } from './scene';
import { Transform, Vector } from './transform';

/** In pixels. A smaller difference between a sprite and its collider is the rounding of a matrix. */
const ROUNDING = 1e-8;

const transform = new Transform();
const point = new Vector();

/** What `world.save` keeps of an attachment. */
export type AttachmentState = Pick<
  Attachment<object>,
  'shape' | 'isShapeUsable' | 'isInPlay' | 'hasLeft' | 'isRounded'
> &
  Record<'placedX' | 'placedY' | 'spriteX' | 'spriteY', number>;

export class Attachment<Node extends object> {
  /** The last that the source gave the collider. */
  shape: Shape | null = null;
  isShapeUsable = true;
  /** As of when the collider was last placed. */
  isInPlay: boolean;
  /** Whether the sprite has left play since then, though it may be back. */
  hasLeft = false;
  /** Whether the sprite has left play since `attach` last returned this collider. */
  hasLeftSinceAttach = false;
  /** Where the collider was last placed. If it is elsewhere now, the game has moved it. */
  readonly placedAt = new Vector();
  /** The sprite's own position at that time. */
  readonly spriteAt = new Vector();
  /** Whether the sprite's position was derived from the collider's, and so may differ by rounding. */
  isRounded = false;
  /** The `data` that `attach` gave the collider. */
  givenData: unknown = undefined;
  /** Made once the collider has walked. */
  rider: Rider<Node> | undefined = undefined;
  private leftIn: number;

  /**
   * `owner` is the node that is moved, and `drawn` is the one that the collider lies over: the same node, or
   * the child that shows a prefab's picture. `offset` places the shape within the picture.
   */
  constructor(
    readonly collider: Collider<unknown>,
    readonly sprite: object,
    readonly owner: SceneNode<Node>,
    readonly drawn: SceneNode<Node>,
    private readonly source: ShapeSource,
    private readonly offset: Placement | undefined,
    readonly key: string,
  ) {
    drawn.update();
    this.leftIn = drawn.leftIn;
    this.isInPlay = drawn.isInPlay;
  }

  isDestroyed(): boolean {
    const { engine } = this.owner.scene;
    return (
      engine.isDestroyed(this.sprite) || (this.drawn !== this.owner && engine.isDestroyed(this.drawn.node))
    );
  }

  /** Brings `hasLeft` up to date. */
  noteDepartures(): void {
    const { drawn } = this;
    drawn.update();
    if (drawn.leftIn === this.leftIn) return;
    this.leftIn = drawn.leftIn;
    this.hasLeft = this.hasLeftSinceAttach = true;
  }

  /** Whether the game has changed the sprite's own position since the collider was placed. */
  hasSpriteMoved(): boolean {
    this.owner.scene.engine.readPosition(this.owner.node, point);
    return point.x !== this.spriteAt.x || point.y !== this.spriteAt.y;
  }

  /** Lays the collider over the sprite, and enables or disables it if the sprite entered or left play. */
  place(): void {
    const { collider, drawn, owner } = this;
    this.noteDepartures();
    // This comes first, so that a pooled sprite leaves play even if its frame has no outline.
    if (this.hasLeft || this.isInPlay !== drawn.isInPlay) this.restart();
    drawn.readTransform(transform);
    const shape = this.source.read(transform);
    if (shape !== null && shape !== this.shape) this.assign(shape);
    if (shape === null || !this.isShapeUsable) transform.a = transform.b = transform.c = transform.d = 0;
    if (this.isRounded || drawn.scene.space !== null) this.ignoreRounding();
    collider._place(transform, this.offset);
    this.placedAt.x = transform.e;
    this.placedAt.y = transform.f;
    owner.scene.engine.readPosition(owner.node, this.spriteAt);
  }

  /** Disabling a collider ends its pairs, its path and its floor. */
  private restart(): void {
    this.collider._endHeroHits();
    this.collider.enabled = false;
    this.collider.enabled = this.isInPlay = this.drawn.isInPlay;
    if (!this.isInPlay) this.hasLeftSinceAttach = true;
    this.hasLeft = false;
  }

  private assign(shape: Shape): void {
    if (this.source.assign) this.isShapeUsable = this.source.assign(this.collider, shape);
    else this.collider.shape = shape;
    this.shape = shape;
  }

  /** A move ends exactly in touch with a solid, and rounding would turn that into a hit. */
  private ignoreRounding(): void {
    this.collider._readPosition(point);
    if (Math.abs(transform.e - point.x) < ROUNDING) transform.e = point.x;
    if (Math.abs(transform.f - point.y) < ROUNDING) transform.f = point.y;
  }

  save(): AttachmentState {
    const { shape, isShapeUsable, isInPlay, hasLeft, isRounded } = this;
    const { x: placedX, y: placedY } = this.placedAt;
    const { x: spriteX, y: spriteY } = this.spriteAt;
    return { shape, isShapeUsable, isInPlay, hasLeft, isRounded, placedX, placedY, spriteX, spriteY };
  }

  restore({ placedX, placedY, spriteX, spriteY, ...rest }: AttachmentState): void {
    Object.assign(this, rest);
    Object.assign(this.placedAt, { x: placedX, y: placedY });
    Object.assign(this.spriteAt, { x: spriteX, y: spriteY });
  }
}
