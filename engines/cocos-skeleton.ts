// The Spine skeleton of an sp.Skeleton component, posed as this frame will draw it.

import { HitpolyError } from '../js-glue/errors';
import type { Node } from './cocos-node';
import type { Skeleton, SkeletonReader } from './shared/skeleton';

interface Component {
  readonly isValid: boolean;
  readonly _skeleton: Skeleton | null;
  isAnimationCached(): boolean;
  /** Creator 3 calls it after every `lateUpdate`. Creator 2 animates in `update`. */
  updateAnimation?(dt: number): void;
}

/** Physics.pose of Spine 4.2, which poses the bones and leaves the simulation as it is. */
const PHYSICS_POSE = 3;

const advancers = new WeakMap<Component, () => void>();

/**
 * Creator 3 advances an animation after `lateUpdate`, so colliders placed there would trail the drawing by a
 * frame. So each step is held back for the next `sync` to take, and the frame then draws the pose that `sync`
 * read. In a frame with no `sync`, the animation advances as usual. Returns the function that takes the step.
 */
function advancerOf(component: Component): () => void {
  const { updateAnimation } = component;
  let advance = advancers.get(component);
  if (advance || !updateAnimation) return advance || (() => {});
  let heldBack = 0;
  let hasAdvanced = false;
  const step = () => {
    const dt = heldBack;
    heldBack = 0;
    updateAnimation.call(component, dt);
  };
  component.updateAnimation = (dt) => {
    heldBack += dt;
    if (!hasAdvanced) step();
    hasAdvanced = false;
  };
  advance = () => {
    hasAdvanced = true;
    step();
  };
  advancers.set(component, advance);
  return advance;
}

export function skeletonReader(node: Node): SkeletonReader | undefined {
  const component = node.getComponent('sp.Skeleton') as Component | null;
  if (!component) return undefined;
  return {
    skeleton() {
      if (!component.isValid) return null;
      if (!component.isAnimationCached()) return component._skeleton;
      const problem = "sprite's skeleton plays from a cache, which has no bones";
      throw new HitpolyError('INVALID_ARGUMENT', `${problem}: set its Animation Cache Mode to REALTIME.`);
    },
    update(skeleton) {
      advancerOf(component)();
      // Cocos itself does this only as it renders. A wasm runtime refuses an argument that it does not take.
      if ('physicsConstraints' in skeleton) skeleton.updateWorldTransform(PHYSICS_POSE);
      else skeleton.updateWorldTransform();
    },
  };
}
