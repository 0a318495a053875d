// A dragged shape goes as far towards the pointer as the others let it.
import type { Collider } from 'hitpoly';
import { Colour } from '../../game/view/palette';
import { arrow, pair } from '../marks';
import { addGallery, addSprite, pieceOf } from '../pieces';
import type { Scene, Table } from './scene';

export function sliding({ world, images }: Table): Scene {
  let touched: ReturnType<Collider['moveAndSlide']>['touched'] = [];
  return {
    pieces: [addSprite(world, images, 'ship0', 0, 20, 0.34), ...addGallery(world, images)],
    move(collider, x, y) {
      ({ touched } = collider.moveAndSlide(x - collider.x, y - collider.y));
    },
    frame(context, { selected, drawPieces }) {
      drawPieces(touched.map(({ collider }) => collider));
      for (const { normal } of touched) arrow(context, selected.collider, normal, 56, Colour.box);
      const lines = touched.map(
        ({ collider, normal }) => `touched: ${pieceOf(collider).name} ${pair(normal, 2)}`,
      );
      return [`position: ${pair(selected.collider)}`, ...lines].join('\n');
    },
  };
}
