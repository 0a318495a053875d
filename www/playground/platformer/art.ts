// The platformer's pictures, drawn from the colliders' own places.
import type { Point } from 'hitpoly';
import { Colour } from '../../game/view/palette';
import { dashes, dot } from '../marks';
import { pathOf } from '../pieces';
import { at, BRICK, type Level, type Platform, ROCK, SIDE, TILE, TILE_RINGS } from './level';

const PLATFORM_COLOURS: Record<Platform['name'], string> = {
  plank: '#d9a566',
  lift: Colour.shot,
  ferry: '#a892ff',
  crusher: Colour.hit,
};

function drawBrick(context: CanvasRenderingContext2D, x: number, y: number): void {
  const half = TILE / 2;
  context.fillStyle = '#6e3524';
  context.fillRect(x, y, TILE, TILE);
  context.fillStyle = '#e0794a';
  context.fillRect(x + 1, y + 1, TILE - 2, half - 2);
  context.fillRect(x + 1, y + half + 1, half - 2, half - 2);
  context.fillRect(x + half + 1, y + half + 1, half - 2, half - 2);
}

function drawPlatform(context: CanvasRenderingContext2D, platform: Platform, { x, y }: Point): void {
  const [width, height] = [platform.width * TILE, platform.height * TILE];
  const middle = x + width / 2;
  if (platform.name === 'crusher') dashes(context, { x: middle, y: at(11) }, { x: middle, y }, Colour.muted);
  context.fillStyle = PLATFORM_COLOURS[platform.name];
  context.fillRect(x, y, width, platform.isOneWay ? 4 : height);
  for (let left = x; left < x + width - 1; left += TILE / 2) {
    if (platform.isOneWay) context.fillRect(left + 4, y, TILE / 2 - 8, height);
    else dot(context, { x: left + TILE / 4, y: y + height - 8 }, Colour.night, 2.5);
  }
}

/** Gives a function that draws the level as it is now. */
export function levelPainter(level: Level): (context: CanvasRenderingContext2D) => void {
  const cells = Array.from({ length: SIDE * SIDE }, (_, cell) => ({
    cell,
    id: level.idOf(cell),
    x: at(cell % SIDE),
    y: at(Math.floor(cell / SIDE)),
  }));
  const rocks = cells.filter(({ id }) => id in TILE_RINGS);
  const rock = pathOf(rocks.map(({ id, x, y }) => TILE_RINGS[id].map(([dx, dy]) => [x + dx, y + dy])));
  const pebbles = rocks.filter(({ id, cell }) => id === ROCK && cell ** 2 % 11 < 4);
  const bricks = cells.filter(({ id }) => id === BRICK);
  return (context) => {
    // The fill covers the strokes between tiles, and leaves a rim round the whole.
    context.strokeStyle = '#8e9be0';
    context.lineWidth = 3;
    context.lineJoin = 'round';
    context.stroke(rock);
    context.fillStyle = '#2b336e';
    context.fill(rock);
    for (const { cell, x, y } of pebbles)
      dot(context, { x: x + 8 + (cell % 17), y: y + 9 + (cell % 13) }, '#3a4488', 3);
    for (const { cell, x, y } of bricks) if (level.idOf(cell) === BRICK) drawBrick(context, x, y);
    for (const platform of level.platforms) drawPlatform(context, platform, platform.collider);
  };
}

/** The visor and the eyes, over the hero's capsule. `feet` is its lowest point. */
export function drawFace(context: CanvasRenderingContext2D, feet: Point, facing: number): void {
  const [x, y] = [feet.x + facing * 2.5, feet.y - 23];
  for (const dx of [-3, 0, 3]) dot(context, { x: x + dx, y }, Colour.night, 4.5);
  for (const dx of [-3, 3]) dot(context, { x: x + dx + facing / 2, y }, '#ffffff', 1.7);
}

/** What is left of a brick or of the hero, `age` seconds on. */
export function drawBurst(
  context: CanvasRenderingContext2D,
  { x, y }: Point,
  age: number,
  colour: string,
): void {
  for (let i = 0; i < 8; i++) {
    const [dx, dy] = [Math.cos(i * 0.8) * 130 * age, (Math.sin(i * 0.8) * 130 - 90 + 500 * age) * age];
    dot(context, { x: x + dx, y: y + dy }, colour, Math.max(0, 6 - 12 * age));
  }
}
