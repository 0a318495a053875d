// Moves sprites after their colliders, which a walk, a slide or `separate` has moved.

import type { Attachment } from './attachment';
import type { SceneNode } from './scene';
import { invert, Matrix, Vector } from './transform';

const point = new Vector();
const toParent = new Matrix();

/**
 * Notes on its sprite how far a collider has moved, and returns whether the sprite is to follow. With
 * `yieldsToGame`, a sprite that the game has moved too stays where the game put it.
 */
export function noteMove<Node extends object>(attachment: Attachment<Node>, yieldsToGame: boolean): boolean {
  if (attachment.isDestroyed()) return false;
  attachment.isRounded = true;
  attachment.noteDepartures();
  if (attachment.hasLeft || (yieldsToGame && attachment.hasSpriteMoved())) return false;
  const { collider, owner, placedX, placedY } = attachment;
  collider._readPosition(point);
  attachment.placedX = point.x;
  attachment.placedY = point.y;
  // A sprite with several colliders that moved follows the one that was attached first.
  if (owner.movedIn === owner.scene.pass) return false;
  owner.moveX = point.x - placedX;
  owner.moveY = point.y - placedY;
  owner.movedIn = owner.scene.pass;
  return true;
}

function nearestMovedAncestor<Node extends object>(node: SceneNode<Node>): SceneNode<Node> | null {
  let ancestor = node.parent;
  while (ancestor !== null && ancestor.movedIn !== node.scene.pass) ancestor = ancestor.parent;
  return ancestor;
}

/** Makes the move that `noteMove` found. All moves of the pass must have been noted. */
export function moveSprite<Node extends object>(attachment: Attachment<Node>): void {
  const { owner, rider } = attachment;
  const { scene, node, parent } = owner;
  // The move was made in the world as the last `sync` left it, so the parent's matrix is of that time.
  const parentMatrix = parent === null ? scene.top.matrix : parent.container && parent.container.matrix;
  if (!parentMatrix || !invert(parentMatrix, toParent)) return;
  // A parent that follows its own collider takes the sprite a part of the way.
  const ancestor = nearestMovedAncestor(owner);
  const inheritedX = ancestor === null ? 0 : ancestor.moveX;
  const inheritedY = ancestor === null ? 0 : ancestor.moveY;
  if (rider !== undefined) {
    rider.inheritedX += inheritedX;
    rider.inheritedY += inheritedY;
  }
  const dx = owner.moveX - inheritedX;
  const dy = owner.moveY - inheritedY;
  scene.engine.readPosition(node, point);
  point.x += toParent.a * dx + toParent.c * dy;
  point.y += toParent.b * dx + toParent.d * dy;
  scene.engine.writePosition(node, point);
  attachment.noteSpritePosition(scene.engine);
}
