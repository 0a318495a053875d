// Where outlines cross and the way out; or, with no hit, the gap to the nearest shape.
import type { Collider, Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { arrow, dot, pair, rounded } from '../marks';
import { addGallery, addSprite, drawPiece, nameOf } from '../pieces';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

/** A contact's normal and depth free it from one shape, maybe into another. This frees it from all. */
function wayOutOf(collider: Collider): Point {
  const { x, y } = collider;
  const { dx, dy } = collider.pushOut();
  collider.moveTo(x, y);
  return { x: dx, y: dy };
}

export function contacts({ images }: Table): Scene {
  const world = new hitpoly.World();
  return {
    world,
    pieces: [addSprite(world, images, 'ship0', 112, 30), ...addGallery(world, images)],
    frame(context, { selected, drawPieces }) {
      const { collider } = selected;
      const others = collider.hits();
      drawPieces(others.length ? [collider, ...others] : []);
      if (others.length === 0) {
        const [nearest] = collider.near(10000);
        const distance = rounded(collider.distanceTo(nearest));
        return [lines({ other: nameOf(nearest), contact: t().none, distance })];
      }
      const wayOut = wayOutOf(collider);
      drawPiece(context, selected, Colour.box, wayOut);
      arrow(context, collider, wayOut, Math.hypot(wayOut.x, wayOut.y), Colour.box);
      const groups = others.flatMap((other) => {
        const contact = collider.contact(other);
        if (!contact) return [];
        for (const point of contact.points) dot(context, point, '#ffffff');
        const [normal, depth] = [pair(contact.normal, 2), rounded(contact.depth)];
        return [lines({ other: nameOf(other), points: contact.points.length, normal, depth })];
      });
      return [...groups, lines({ wayOut: pair(wayOut) })];
    },
  };
}
