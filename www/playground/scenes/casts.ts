// The first thing that a move would run into.
import { Colour } from '../../game/view/palette';
import { arrow, dashes, dot, pair, rounded } from '../marks';
import { addGallery, addSprite, drawPiece, pieceOf } from '../pieces';
import type { Scene, Table } from './scene';

export function casts({ world, images }: Table): Scene {
  const ship = addSprite(world, images, 'ship0', -70, 150, 0.4);
  const target = { x: 290, y: -300 };
  return {
    pieces: [ship, ...addGallery(world, images)],
    handle: target,
    frame(context, { drawPieces }) {
      const [dx, dy] = [target.x - ship.collider.x, target.y - ship.collider.y];
      const hit = ship.collider.cast(dx, dy);
      const time = hit?.time ?? 1;
      dashes(context, ship.collider, target, Colour.box);
      drawPieces(hit ? [hit.collider] : []);
      drawPiece(context, ship, Colour.box, { x: dx * time, y: dy * time });
      if (!hit) return 'null';
      arrow(context, hit.point, hit.normal, 44, Colour.box);
      dot(context, hit.point, '#ffffff');
      return [
        `collider: ${pieceOf(hit.collider).name}`,
        `time: ${rounded(time, 3)}`,
        `point: ${pair(hit.point)}`,
        `normal: ${pair(hit.normal, 2)}`,
      ].join('\n');
    },
  };
}
