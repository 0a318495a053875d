// Passes what `world.draw` draws to an engine that has lines, but no 2D context.

import type { DrawContext, World } from '../../js-glue/api';
import type { Matrix } from './transform';

/** Strokes `[x, y, x, y, ...]`, in the overlay's own space. `colour` is 0xRRGGBB. */
export type DrawLine = (points: number[], colour: number, alpha: number, width: number) => void;

const LINE_WIDTH = 2;

/** `world.draw` writes its colours as `#rrggbb` or `rgba(r,g,b,a)`. */
function readColour(style: string): [colour: number, alpha: number] {
  if (style[0] === '#') return [parseInt(style.slice(1), 16), 1];
  const [red, green, blue, alpha] = style
    .slice(style.indexOf('(') + 1)
    .split(',')
    .map(parseFloat);
  return [(red << 16) | (green << 8) | blue, alpha];
}

/** `overlay` takes the overlay's own space to the world, so it may hang anywhere in the scene. */
export function drawThrough<Data>(world: World<Data>, overlay: Matrix, stroke: DrawLine): void {
  const { a, b, c, d, e, f } = overlay;
  const determinant = a * d - b * c;
  if (!determinant) return;
  let lines: number[][] = [];
  const lineTo = (x: number, y: number) => {
    if (lines.length === 0) lines.push([]);
    const line = lines[lines.length - 1];
    const localX = (d * (x - e) - c * (y - f)) / determinant;
    const localY = (a * (y - f) - b * (x - e)) / determinant;
    // An engine draws a blot where a line has no length.
    const isRepeat = Math.hypot(localX - line[line.length - 2], localY - line[line.length - 1]) < 1e-6;
    if (!isRepeat) line.push(localX, localY);
  };
  const context: DrawContext = {
    strokeStyle: '#000000',
    lineWidth: 1,
    save() {},
    restore() {},
    lineTo,
    beginPath() {
      lines = [];
    },
    closePath() {
      const [x, y] = lines[lines.length - 1];
      lineTo(a * x + c * y + e, b * x + d * y + f);
    },
    moveTo(x, y) {
      lines.push([]);
      lineTo(x, y);
    },
    rect(x, y, width, height) {
      context.moveTo(x, y);
      lineTo(x + width, y);
      lineTo(x + width, y + height);
      lineTo(x, y + height);
      context.closePath();
    },
    stroke() {
      const [colour, alpha] = readColour(String(context.strokeStyle));
      const width = LINE_WIDTH / Math.sqrt(Math.abs(determinant));
      for (const line of lines) if (line.length > 2) stroke(line, colour, alpha, width);
    },
  };
  world.draw(context);
}

interface Pen {
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
}

export function addPath(pen: Pen, points: number[]): void {
  pen.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
}
