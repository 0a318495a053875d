// Where LayaAir draws a Spine skeleton in its node. The skeleton has y up.

import type { Skeleton, SkeletonReader } from './shared/skeleton';

/** A Spine2DRenderNode, or the SpineSkeleton of the releases before it. */
interface SpineRenderer {
  getSkeleton(): Skeleton | null | undefined;
  onTransformChanged?(): void;
  readonly _renderHandle?: { readonly offset?: { readonly x: number; readonly y: number } | null };
}

export interface Animated {
  readonly _components?: readonly object[] | null;
  readonly globalTrans?: { getMatrix(): { readonly tx: number; readonly ty: number } };
}

export function skeletonReader(node: Animated): SkeletonReader | undefined {
  const spine = [...(node._components || []), node].find(
    (each): each is SpineRenderer => 'getSkeleton' in each,
  );
  if (!spine) return undefined;
  /** Some releases of 3.3 shift a skeleton by the corner of its bounds, and add the same to its position. */
  const shift = { x: 0, y: 0 };
  let measured: Skeleton | undefined;
  return {
    skeleton: () => spine.getSkeleton(),
    update(skeleton, toNode) {
      if (skeleton !== measured && spine.onTransformChanged && node.globalTrans) {
        spine.onTransformChanged();
        const { tx, ty } = node.globalTrans.getMatrix();
        shift.x = skeleton.x - tx;
        shift.y = skeleton.y - ty;
        measured = skeleton;
      }
      const offset = spine._renderHandle && spine._renderHandle.offset;
      // For their physics, the bones are posed round the node's place on the stage. That may have changed
      // since, so the skeleton's origin is found from the root bone.
      const root = skeleton.bones[0];
      toNode.d = -1;
      toNode.e = root.x - root.worldX + shift.x + (offset ? offset.x : 0);
      toNode.f = root.worldY - root.y - shift.y + (offset ? offset.y : 0);
    },
  };
}
