// The backdrop: a nebula, a planet and stars at several depths.
import type { Painter } from './painter';

const STARS = Array.from({ length: 90 }, () => ({
  x: Math.random(),
  y: Math.random(),
  depth: Math.random() ** 3,
}));

export function drawSky(painter: Painter, width: number, height: number, time: number): void {
  const { context } = painter;
  painter.image('sky', width / 2, height / 2, width, height);
  // Faint, so that nobody takes it for an obstacle.
  context.globalAlpha = 0.4;
  const planetY = ((height * 0.36 + 200 + time * 7) % (height + 400)) - 200;
  painter.image('planet', width - 110, planetY, 420, 300);
  context.fillStyle = '#cfdcff';
  for (const { x, y, depth } of STARS) {
    const size = 1.6 + depth * 1.8;
    context.globalAlpha = 0.3 + depth * 0.5;
    context.fillRect(
      x * width,
      (y * height + time * (14 + depth * 260)) % height,
      size,
      size + depth * 14,
    );
  }
  context.globalAlpha = 1;
}
