// Draws sprites, and their outlines and boxes over them.
import type { Pose } from '../play/arena';
import { solids, type Ring } from '../sprites';
import type { Painter } from './painter';

/** Runs `draw` in the picture's own pixels, by the same rule that places its collider. */
function posed(context: CanvasRenderingContext2D, pose: Pose, draw: () => void): void {
  const { width, height } = solids[pose.sprite];
  context.save();
  context.translate(pose.x, pose.y);
  context.rotate(pose.rotation);
  context.scale(pose.scale * pose.flip, pose.scale);
  context.translate(-width / 2, -height / 2);
  draw();
  context.restore();
}

export function drawSprite(painter: Painter, pose: Pose): void {
  const { width, height } = solids[pose.sprite];
  posed(painter.context, pose, () => painter.image(pose.sprite, width / 2, height / 2, width, height));
}

export function drawShip(painter: Painter, pose: Pose, time: number): void {
  const { width, height } = solids[pose.sprite];
  posed(painter.context, pose, () => {
    for (const side of [-1, 1]) {
      const length = 170 + 22 * Math.sin(time * 47 + side);
      painter.image('flame', width / 2 + side * 20, height / 2 + 142 + length * 0.375, 92, length);
    }
  });
  drawSprite(painter, pose);
}

function drawRings({ context }: Painter, pose: Pose, rings: Ring[], colour: string, tint: number): void {
  posed(context, pose, () => {
    context.beginPath();
    for (const ring of rings) {
      ring.forEach(([x, y], index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
      context.closePath();
    }
    context.strokeStyle = context.fillStyle = colour;
    context.lineWidth = 2.5 / pose.scale;
    context.lineJoin = 'round';
    context.stroke();
    context.globalAlpha = tint;
    if (tint) context.fill();
  });
}

export function drawOutline(painter: Painter, pose: Pose, colour: string): void {
  drawRings(painter, pose, solids[pose.sprite].rings, colour, 0);
}

export function drawBox(painter: Painter, pose: Pose, colour: string, hit: boolean): void {
  drawRings(painter, pose, [solids[pose.sprite].box], colour, hit ? 0.16 : 0);
}
