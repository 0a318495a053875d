// Dots and arrows for the board, and numbers for the read-out.
import type { Point } from 'hitpoly';

export function dot(context: CanvasRenderingContext2D, { x, y }: Point, colour: string, radius = 4.5): void {
  context.beginPath();
  context.arc(x, y, radius, 0, Math.PI * 2);
  context.fillStyle = colour;
  context.fill();
}

export function dashes(context: CanvasRenderingContext2D, from: Point, to: Point, colour: string): void {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.strokeStyle = colour;
  context.lineWidth = 1.5;
  context.setLineDash([5, 6]);
  context.stroke();
  context.setLineDash([]);
}

export function arrow(
  context: CanvasRenderingContext2D,
  from: Point,
  direction: Point,
  length: number,
  colour: string,
): void {
  const head = Math.min(10, length);
  context.save();
  context.translate(from.x, from.y);
  context.rotate(Math.atan2(direction.y, direction.x));
  context.fillStyle = colour;
  context.fillRect(0, -1.5, length - head, 3);
  context.fill(new Path2D(`M${length} 0l${-head} -6v12Z`));
  context.restore();
}

export const rounded = (value: number, digits = 1): string => String(Number(value.toFixed(digits)));

export const pair = ({ x, y }: Point, digits = 1): string => `(${rounded(x, digits)}, ${rounded(y, digits)})`;
