// The backdrop: a nebula, a planet and stars at several depths.
import { FIELD_WIDTH } from '../play/waves';
import type { Painter } from './painter';

const STARS = Array.from({ length: 90 }, () => ({
  x: Math.random(),
  y: Math.random(),
  depth: Math.random() ** 3,
}));

export function drawSky(painter: Painter, height: number, time: number): void {
  const { context } = painter;
  painter.image('sky', FIELD_WIDTH / 2, height / 2, FIELD_WIDTH, height);
  // Faint, so that nobody takes it for an obstacle.
  context.globalAlpha = 0.4;
  painter.image('planet', 640, ((height * 0.36 + 200 + time * 7) % (height + 400)) - 200, 420, 300);
  context.fillStyle = '#cfdcff';
  for (const { x, y, depth } of STARS) {
    const size = 1.6 + depth * 1.8;
    context.globalAlpha = 0.3 + depth * 0.5;
    context.fillRect(
      x * FIELD_WIDTH,
      (y * height + time * (14 + depth * 260)) % height,
      size,
      size + depth * 14,
    );
  }
  context.globalAlpha = 1;
}
