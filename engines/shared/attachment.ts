// One collider that follows one node: its shape, and whether it is in play. `Placer` has its pose.

import type { Collider } from '../../js-glue/api';
import type { Placement } from '../../js-glue/settings';
import type { Shape } from '../../js-glue/types';
import type { Rider } from './carry';
import type { OutlineSource } from './engine';
import { Placer } from './placer';
import type { SceneNode } from './scene';

/** What `world.save` keeps of an attachment. */
export type AttachmentState = Pick<
  Attachment<object>,
  'shape' | 'isShapeUsable' | 'isInPlay' | 'hasLeft' | 'isRounded' | `${'placed' | 'sprite'}${'X' | 'Y'}`
>;

export class Attachment<Node extends object> extends Placer<Node> {
  /** The last shape that the source gave the collider. */
  shape: Shape | null = null;
  isShapeUsable = true;
  /** Whether the sprite was in play when the collider was last placed. */
  isInPlay: boolean;
  /** Whether the sprite has left play since that placement, though it may be back. */
  hasLeft = false;
  /** Whether the sprite has left play since `attach` last returned this collider. */
  hasLeftSinceAttach = false;
  /** The `data` that `attach` gave the collider. */
  givenData: unknown = undefined;
  /** Made once the collider has walked. */
  rider: Rider<Node> | undefined = undefined;
  private leftIn: number;

  constructor(
    collider: Collider<unknown>,
    sprite: object,
    owner: SceneNode<Node>,
    drawn: SceneNode<Node>,
    source: OutlineSource,
    offset: Placement | undefined,
    readonly key: string,
  ) {
    super(collider, sprite, owner, drawn, source, offset);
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

  /**
   * The full placement. It lays the collider over the sprite, gives it the shape of the sprite's picture, and
   * enables or disables it if the sprite entered or left play.
   */
  place(): void {
    this.forgetRecord();
    this.noteDepartures();
    // This comes first, so that a pooled sprite leaves play even if its frame has no outline.
    if (this.hasLeft || this.isInPlay !== this.drawn.isInPlay) this.restart();
    const transform = this.beginPlacement();
    const shape = this.source.read(transform);
    if (shape !== null && shape !== this.shape) this.assign(shape);
    const hitsNothing = shape === null || !this.isShapeUsable;
    if (hitsNothing) transform.a = transform.b = transform.c = transform.d = 0;
    this.finishPlacement();
    if (!hitsNothing) this.record();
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

  save(): AttachmentState {
    const { shape, isShapeUsable, isInPlay, hasLeft, isRounded, placedX, placedY, spriteX, spriteY } = this;
    return { shape, isShapeUsable, isInPlay, hasLeft, isRounded, placedX, placedY, spriteX, spriteY };
  }

  restore(state: AttachmentState): void {
    Object.assign(this, state);
    this.forgetRecord();
  }
}
