// The first thing that a move would run into.
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { arrow, dashes, dot, pair, rounded } from '../marks';
import { addGallery, addSprite, drawPiece, nameOf } from '../pieces';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

export function casts({ images }: Table): Scene {
  const world = new hitpoly.World();
  const ship = addSprite(world, images, 'ship0', -70, 150, 0.4);
  const target = { x: 290, y: -300 };
  return {
    world,
    pieces: [ship, ...addGallery(world, images)],
    handle: target,
    frame(context, { drawPieces }) {
      const [dx, dy] = [target.x - ship.collider.x, target.y - ship.collider.y];
      const hit = ship.collider.cast(dx, dy);
      const time = hit?.time ?? 1;
      dashes(context, ship.collider, target, Colour.box);
      drawPieces(hit ? [hit.collider] : [], Colour.box);
      drawPiece(context, ship, Colour.box, { x: dx * time, y: dy * time });
      if (!hit) return [[t().clearWay]];
      arrow(context, hit.point, hit.normal, 44, Colour.box);
      dot(context, hit.point, '#ffffff');
      const [point, normal] = [pair(hit.point), pair(hit.normal, 2)];
      return [lines({ collider: nameOf(hit.collider), time: rounded(time, 3), point, normal })];
    },
  };
}
