// A dragged shape goes as far towards the pointer as the others let it.
import type { Collider } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { arrow, pair } from '../marks';
import { addGallery, addSprite, nameOf } from '../pieces';
import { lines } from '../text';
import type { Scene, Table } from './scene';

export function sliding({ images }: Table): Scene {
  const world = new hitpoly.World();
  let mover: Collider | undefined;
  let touched: ReturnType<Collider['moveAndSlide']>['touched'] = [];
  return {
    world,
    pieces: [addSprite(world, images, 'ship0', 0, 20, 0.34), ...addGallery(world, images)],
    move(collider, x, y) {
      mover = collider;
      ({ touched } = collider.moveAndSlide(x - collider.x, y - collider.y));
    },
    frame(context, { selected, drawPieces }) {
      if (selected.collider !== mover) touched = [];
      drawPieces(touched.map(({ collider }) => collider), Colour.box);
      for (const { normal } of touched) arrow(context, selected.collider, normal, 56, Colour.box);
      const touches = touched.flatMap(({ collider, normal }) =>
        lines({ touched: `${nameOf(collider)} ${pair(normal, 2)}` }),
      );
      return [[...lines({ position: pair(selected.collider) }), ...touches]];
    },
  };
}
