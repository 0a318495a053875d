// A guard's cone of vision, and a gem that may hide from it.
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { element } from '../../site/page';
import { dot } from '../marks';
import { addGallery, addSprite } from '../pieces';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

const [WALLS, GUARD, GEM] = [1, 2, 4];
const RADIUS = 480;

export function vision({ images }: Table): Scene {
  const world = new hitpoly.World();
  const slider = element('spread', HTMLInputElement);
  const guard = addSprite(world, images, 'ship0', -60, 110, 0.22);
  const gem = addSprite(world, images, 'gem', 90, -90, 0.26);
  Object.assign(guard.collider, { layer: GUARD, rotation: 0.6 });
  gem.collider.layer = GEM;
  return {
    world,
    pieces: [guard, gem, ...addGallery(world, images)],
    frame(context, { drawPieces }) {
      const { x, y, rotation } = guard.collider;
      element('spread-degrees', HTMLOutputElement).value = `${slider.value}°`;
      const cone = world.visibility(x, y, {
        radius: RADIUS,
        // The ship's picture points up.
        direction: rotation - Math.PI / 2,
        spread: (slider.valueAsNumber / 180) * Math.PI,
        mask: WALLS,
      });
      const isSeen = cone.length > 0 && world.queryShape(cone, {}, { mask: GEM }).length > 0;

      const light = context.createRadialGradient(x, y, 0, x, y, RADIUS);
      light.addColorStop(0, `${Colour.box}a0`);
      light.addColorStop(1, `${Colour.box}28`);
      context.beginPath();
      for (const point of cone) context.lineTo(point.x, point.y);
      context.fillStyle = light;
      context.fill();
      if (isSeen) dot(context, gem.collider, `${Colour.hit}b0`, 26);
      drawPieces(isSeen ? [gem.collider] : []);
      return [lines({ gem: isSeen ? t().seen : t().hidden, vertices: cone.length })];
    },
  };
}
