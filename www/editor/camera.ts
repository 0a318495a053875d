// Zoom and pan: between a picture's pixels and the stage's CSS pixels.

import type { Point } from 'hitpoly';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const LEAST_SCALE = 0.02;
const GREATEST_SCALE = 128;

/** Room round a fitted shape, for the verdict and the zoom buttons. A small stage gives less. */
const MARGIN = { x: 36, y: 60 };
const GREATEST_MARGIN_SHARE = 0.14;

const clampScale = (scale: number) => Math.min(Math.max(scale, LEAST_SCALE), GREATEST_SCALE);

export class Camera {
  scale = 1;
  /** Where the picture's top-left corner is on the stage. */
  x = 0;
  y = 0;
  /** True until the user zooms or pans. While it is, the view follows the stage's size. */
  isFitted = true;

  toStage({ x, y }: Point): Point {
    return { x: this.x + x * this.scale, y: this.y + y * this.scale };
  }

  toPicture({ x, y }: Point): Point {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  pan(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.isFitted = false;
  }

  /** What is under `anchor`, a point of the stage, stays there. */
  zoom(factor: number, anchor: Point): void {
    const held = this.toPicture(anchor);
    this.scale = clampScale(this.scale * factor);
    const moved = this.toStage(held);
    this.pan(anchor.x - moved.x, anchor.y - moved.y);
  }

  fit({ left, top, right, bottom }: Box, width: number, height: number): void {
    const room = (side: number, margin: number) => side - 2 * Math.min(margin, side * GREATEST_MARGIN_SHARE);
    const across = room(width, MARGIN.x) / Math.max(right - left, 1);
    this.scale = clampScale(Math.min(across, room(height, MARGIN.y) / Math.max(bottom - top, 1)));
    this.x = (width - (left + right) * this.scale) / 2;
    this.y = (height - (top + bottom) * this.scale) / 2;
    this.isFitted = true;
  }
}
