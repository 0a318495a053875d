// The demo's sprites, for the figures that show art: traced from their PNGs, and drawn from their source.

import { readFileSync } from 'node:fs';
import type { Collider, ColliderOptions, World } from 'hitpoly';
import { trace } from 'hitpoly/tools';
import { PNG } from 'pngjs';
import { rocks } from '../../www/art/rocks.mjs';
import { ship } from '../../www/art/ship.mjs';
import { type Drawing, required } from './drawing';

const ART = { ship0: ship(0), ...rocks };

type SpriteName = keyof typeof ART;

export function traceSprite(name: SpriteName, tolerance = 1) {
  // This runs as a bundle in target/.
  const pixels = PNG.sync.read(readFileSync(new URL(`../www/sprites/solid/${name}.png`, import.meta.url)));
  return trace(pixels, { tolerance });
}

/** Adds a sprite's traced outline, with its pivot at the middle of the picture. */
export function addSprite(world: World, name: SpriteName, options: ColliderOptions, tolerance = 1): Collider {
  const outline = traceSprite(name, tolerance);
  const [width, height] = required(outline.size);
  return world.add(outline, { pivotX: width / 2, pivotY: height / 2, ...options });
}

/** Draws a sprite's picture where its collider is. */
export function drawSprite(drawing: Drawing, name: SpriteName, collider: Collider): void {
  const { x, y, rotation, scaleX, scaleY, pivotX, pivotY } = collider;
  const degrees = ((rotation * 180) / Math.PI).toFixed(2);
  const placed = `translate(${x} ${y}) rotate(${degrees}) scale(${scaleX} ${scaleY})`;
  drawing.markup(`<g transform="${placed} translate(${-pivotX} ${-pivotY})">${ART[name].svg}</g>`);
}
