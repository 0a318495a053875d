// Colliders for the bounding boxes of a Spine skeleton, in the runtimes from 3.8 to 4.3.
//
// The runtime computes each box's points. The collider follows the slot's bone, and gets a new shape only
// when those points have moved relative to the bone: when a box is weighted, deformed, or swapped for
// another.

import type { Collider } from '../../js-glue/api';
import { HitpolyError } from '../../js-glue/errors';
import type { PolygonShape, Shape } from '../../js-glue/types';
import type { OutlineSource } from './engine';
import { flatten, invert, Matrix, multiply, type Transform } from './transform';

/** In the skeleton's pixels. Some runtimes compute in 32-bit floats. */
const TOLERANCE = 0.01;

interface BonePose {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly worldX: number;
  readonly worldY: number;
}

export interface Bone extends BonePose {
  readonly active?: boolean;
  /** From Spine 4.3. */
  readonly appliedPose?: BonePose;
  /** In pixi-spine, in place of the numbers above. */
  readonly matrix?: Readonly<Record<'a' | 'b' | 'c' | 'd', number>>;
  readonly x: number;
  readonly y: number;
}

interface SlotAttachment {
  readonly worldVerticesLength?: number;
  /** Spine 4.3 takes the skeleton first. */
  computeWorldVertices(...args: unknown[]): void;
}

interface Slot {
  readonly data: { readonly name: string };
  readonly bone: Bone;
  /** From Spine 4.3, in place of `getAttachment`. */
  readonly appliedPose?: { readonly attachment: SlotAttachment | null };
  getAttachment(): SlotAttachment | null;
}

interface Skin {
  getAttachments(): readonly { readonly slotIndex: number; readonly attachment: SlotAttachment }[];
}

export interface Skeleton {
  readonly x: number;
  readonly y: number;
  readonly bones: readonly Bone[];
  readonly slots: readonly Slot[];
  readonly skin: Skin | null;
  readonly data: { readonly skins: readonly Skin[] };
  updateWorldTransform(physics?: unknown): void;
}

/** Follows the skeleton of one node. */
export interface SkeletonReader {
  /** `null` while it has not loaded. */
  skeleton(): Skeleton | null | undefined;
  /** Brings the bones to where this frame draws them, and writes the map from their space to the node's. */
  update(skeleton: Skeleton, toNode: Matrix): void;
}

/** Minified runtimes keep no class names, so the other kinds that have points are told by their fields. */
function isBoundingBox(attachment: SlotAttachment | null | undefined): attachment is SlotAttachment {
  if (!attachment || !attachment.worldVerticesLength) return false;
  return !('triangles' in attachment || 'endSlot' in attachment || 'lengths' in attachment);
}

/** The names of the slots that have a bounding box in any skin. */
export function boundingBoxSlots(reader: SkeletonReader): string[] {
  const skeleton = reader.skeleton();
  if (!skeleton) {
    throw new HitpolyError('INVALID_ARGUMENT', "sprite's skeleton has not loaded: attach it once it has.");
  }
  const indices = new Set<number>();
  let hasPoints = false;
  for (const skin of skeleton.data.skins.concat(skeleton.skin || [])) {
    for (const { attachment, slotIndex } of skin.getAttachments()) {
      hasPoints = hasPoints || 'computeWorldVertices' in attachment;
      if (isBoundingBox(attachment)) indices.add(slotIndex);
    }
  }
  if (!hasPoints) {
    const problem = "sprite's Spine runtime hides the points of its attachments, as Creator 3.8.0's does";
    throw new HitpolyError('INVALID_ARGUMENT', `${problem}: use Creator 3.8.2 or later.`);
  }
  if (indices.size === 0) {
    throw new HitpolyError('INVALID_ARGUMENT', "sprite's skeleton has no bounding box: draw some in Spine.");
  }
  return skeleton.slots.filter((_, index) => indices.has(index)).map((slot) => slot.data.name);
}

/** Updates a skeleton once in a pass, for all its slots. */
export class SkeletonPose {
  skeleton: Skeleton | null | undefined = null;
  readonly toNode = new Matrix();
  private updatedIn = -1;

  constructor(
    private readonly reader: SkeletonReader,
    private readonly scene: { readonly pass: number },
  ) {}

  update(): void {
    if (this.updatedIn === this.scene.pass) return;
    this.updatedIn = this.scene.pass;
    this.skeleton = this.reader.skeleton();
    if (this.skeleton) this.reader.update(this.skeleton, this.toNode);
  }
}

const boneMatrix = new Matrix();
const toBone = new Matrix();
/** The points of the box that is being read, in the skeleton's space. */
const points: number[] = [];

function readBone(bone: Bone): void {
  const pose = bone.appliedPose || bone;
  const { matrix } = bone;
  // Spine writes its matrices row by row, and a canvas column by column.
  boneMatrix.a = matrix ? matrix.a : pose.a;
  boneMatrix.b = matrix ? matrix.b : pose.c;
  boneMatrix.c = matrix ? matrix.c : pose.b;
  boneMatrix.d = matrix ? matrix.d : pose.d;
  boneMatrix.e = pose.worldX;
  boneMatrix.f = pose.worldY;
}

export class SlotSource implements OutlineSource {
  private skeleton: Skeleton | undefined = undefined;
  private slot: Slot | undefined = undefined;
  private bone: Bone | undefined = undefined;
  /** In the bone's space. */
  private shape: PolygonShape & { points: number[] } = { type: 'polygon', points: [] };

  constructor(
    private readonly pose: SkeletonPose,
    private readonly name: string,
  ) {}

  read(transform: Transform): Shape | null {
    this.pose.update();
    const { skeleton, toNode } = this.pose;
    if (!skeleton) return null;
    if (skeleton !== this.skeleton) this.findSlot(skeleton);
    const { slot, bone } = this;
    if (!slot || !bone || bone.active === false) return null;
    // The collider stays on the bone while it hits nothing, so that it is not swept when its box returns.
    readBone(bone);
    flatten(transform);
    multiply(transform, toNode, transform);
    multiply(transform, boneMatrix, transform);

    const box = slot.appliedPose ? slot.appliedPose.attachment : slot.getAttachment();
    if (!isBoundingBox(box) || !invert(boneMatrix, toBone)) return null;
    const count = box.worldVerticesLength as number;
    while (points.length < count) points.push(0);
    if (slot.appliedPose) box.computeWorldVertices(skeleton, slot, 0, count, points, 0, 2);
    else box.computeWorldVertices(slot, 0, count, points, 0, 2);
    if (!this.matchesPoints(count)) this.shape = { type: 'polygon', points: pointsOnBone(count) };
    return this.shape;
  }

  /** A weighted box may bend until it crosses itself, or collapse to a line. */
  assign(collider: Collider<unknown>, shape: Shape): boolean {
    if (trySetShape(collider, shape)) return true;
    return trySetShape(collider, { ...(shape as PolygonShape), fill: 'nonzero' });
  }

  private findSlot(skeleton: Skeleton): void {
    this.skeleton = skeleton;
    this.slot = skeleton.slots.find((slot) => slot.data.name === this.name);
    this.bone = this.slot && this.slot.bone;
  }

  private matchesPoints(count: number): boolean {
    const local = this.shape.points;
    const { a, b, c, d, e, f } = boneMatrix;
    if (local.length !== count) return false;
    for (let i = 0; i < count; i += 2) {
      const dx = a * local[i] + c * local[i + 1] + e - points[i];
      const dy = b * local[i] + d * local[i + 1] + f - points[i + 1];
      if (dx * dx + dy * dy > TOLERANCE * TOLERANCE) return false;
    }
    return true;
  }
}

function pointsOnBone(count: number): number[] {
  const { a, b, c, d, e, f } = toBone;
  const local: number[] = [];
  for (let i = 0; i < count; i += 2) {
    local.push(a * points[i] + c * points[i + 1] + e, b * points[i] + d * points[i + 1] + f);
  }
  return local;
}

function trySetShape(collider: Collider<unknown>, shape: Shape): boolean {
  try {
    collider.shape = shape;
    return true;
  } catch (error) {
    if (error instanceof HitpolyError && error.code === 'INVALID_SHAPE') return false;
    throw error;
  }
}

/**
 * For a runtime that keeps its skeleton in `skeleton`, draws it as it is, and poses it before the game's
 * update.
 */
export function plainSkeletonReader(node: object): SkeletonReader | undefined {
  const holder = node as { skeleton?: Skeleton | null };
  if (!holder.skeleton || !holder.skeleton.slots) return undefined;
  return { skeleton: () => holder.skeleton, update() {} };
}
