// Where two outlines cross and the way out; or, with no hit, the gap to the nearest shape.
import { Colour } from '../../game/view/palette';
import { arrow, dot, pair, rounded } from '../marks';
import { addGallery, addSprite, drawPiece, pieceOf } from '../pieces';
import type { Scene, Table } from './scene';

export function contacts({ world, images }: Table): Scene {
  return {
    pieces: [addSprite(world, images, 'ship0', 112, 30), ...addGallery(world, images)],
    frame(context, { selected, drawPieces }) {
      const { collider } = selected;
      const others = collider.hits();
      drawPieces(others.length ? [collider, ...others] : []);
      const answers = others.map((other) => {
        const contact = collider.contact(other);
        if (!contact) return '';
        const { points, normal, depth } = contact;
        drawPiece(context, selected, Colour.box, { x: normal.x * depth, y: normal.y * depth });
        for (const point of points) dot(context, point, '#ffffff');
        arrow(context, collider, normal, depth, Colour.box);
        const details = `points: ${points.length}\nnormal: ${pair(normal, 2)}\ndepth: ${rounded(depth)}`;
        return `other: ${pieceOf(other).name}\n${details}`;
      });
      if (answers.length) return answers.join('\n\n');
      const [nearest] = collider.near(10000);
      const gap = rounded(collider.distanceTo(nearest));
      return `other: ${pieceOf(nearest).name}\ncontact: null\ndistance: ${gap}`;
    },
  };
}
