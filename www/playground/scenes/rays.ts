// A lamp whose light is a fan of rays.
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { dot } from '../marks';
import { addGallery, addSprite } from '../pieces';
import { lines } from '../text';
import type { Scene, Table } from './scene';

const RAYS = 360;
const RANGE = 900;

export function rays({ images }: Table): Scene {
  const world = new hitpoly.World();
  const lamp = { x: -10, y: -70 };
  return {
    world,
    pieces: [addSprite(world, images, 'ship0', -10, 140, 0.4), ...addGallery(world, images)],
    handle: lamp,
    frame(context, { drawPieces }) {
      const stops = [];
      context.beginPath();
      for (let ray = 0; ray < RAYS; ray++) {
        const angle = (ray / RAYS) * Math.PI * 2;
        const end = { x: lamp.x + Math.cos(angle) * RANGE, y: lamp.y + Math.sin(angle) * RANGE };
        const hit = world.raycast(lamp.x, lamp.y, end.x, end.y);
        if (hit) stops.push(hit.point);
        const { x, y } = hit?.point ?? end;
        context.lineTo(x, y);
      }
      const light = context.createRadialGradient(lamp.x, lamp.y, 0, lamp.x, lamp.y, RANGE);
      light.addColorStop(0, '#ffd27090');
      light.addColorStop(0.6, '#ff9d5708');
      context.fillStyle = light;
      context.fill();
      drawPieces();
      for (const point of stops) dot(context, point, Colour.box, 2.2);
      return [lines({ rays: RAYS, hits: stops.length })];
    },
  };
}
