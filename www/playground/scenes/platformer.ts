// A character under gravity, on slopes, stairs and platforms.
import type { Collider, Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { pair } from '../marks';
import { addSprite, drawPiece, nameOf, place } from '../pieces';
import { drawBurst, drawFace, levelPainter } from '../platformer/art';
import { at, GEMS, Level, SIDE } from '../platformer/level';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

/** In the board's units and seconds. A jump clears a little over three tiles. */
const [SPEED, GRAVITY, JUMP] = [180, 1800, 650];
const START = { x: at(2), y: at(17) };
const BODY = { type: 'capsule', points: [[0, -23], [0, -11]], radius: 11 };
const BODY_PATH = 'M-11-23A11 11 0 0 1 11-23V-11A11 11 0 0 1-11-11Z';
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  jump: ['ArrowUp', 'KeyW', 'Space'],
  drop: ['ArrowDown', 'KeyS'],
};

export function platformer({ images }: Table): Scene {
  const world = new hitpoly.World();
  const level = new Level(world);
  const drawLevel = levelPainter(level);
  const look = { name: 'hero', path: new Path2D(BODY_PATH), fill: Colour.outline, reach: 0 };
  const piece = place(world, BODY, START.x, START.y, look);
  const hero = (world.hero = piece.collider);
  const gems = GEMS.map(({ x, y }) => addSprite(world, images, 'gem', x, y, 0.17));
  for (const { collider } of gems) collider.sensor = true;
  let [fallSpeed, facing, crushed] = [0, 1, 0];
  let floor: Collider | null = null;
  let bursts: (Point & { age: number; colour: string })[] = [];
  const burst = (x: number, y: number, colour: string) => bursts.push({ x, y, colour, age: 0 });

  function bumpHead(cell: number): void {
    if (level.breakBrick(cell)) burst(at((cell % SIDE) + 0.5), at(Math.floor(cell / SIDE) + 0.5), '#e0794a');
  }

  function play(seconds: number, isDown: (key: keyof typeof KEYS) => boolean): void {
    const heading = Number(isDown('right')) - Number(isDown('left'));
    facing = heading || facing;
    fallSpeed = floor && isDown('jump') ? -JUMP : fallSpeed + GRAVITY * seconds;
    level.advance(seconds);
    const options = { stepHeight: 10, snap: 10, dropThrough: isDown('drop') };
    const walk = hero.walk(heading * SPEED * seconds, fallSpeed * seconds, options);
    floor = walk.floor;
    if (floor || walk.ceiling) fallSpeed = 0;
    for (const { collider, part, normal } of walk.touched) {
      if (collider === level.tiles && normal.y > 0.7) bumpHead(part);
    }
    if (walk.stuck.length > 0) {
      crushed++;
      burst(hero.x, hero.y - 17, Colour.outline);
      hero.teleport(START.x, START.y);
    }
    world.step();
    for (const gem of world.entered().filter(({ sensor }) => sensor)) {
      gem.enabled = false;
      burst(gem.x, gem.y, Colour.shot);
    }
  }

  return {
    world,
    pieces: [piece],
    steps: true,
    isSelfDriven: true,
    frame(context, { seconds, keys, drawPieces }) {
      // A slow frame is played in parts, so that a jump is as high on any screen.
      const parts = Math.ceil(seconds * 50);
      const isDown = (key: keyof typeof KEYS) => KEYS[key].some((code) => keys.has(code));
      for (let part = 0; part < parts; part++) play(seconds / parts, isDown);

      drawLevel(context);
      const left = gems.filter(({ collider }) => collider.enabled);
      for (const gem of left) drawPiece(context, gem, 'transparent');
      drawPieces();
      drawFace(context, hero, facing);
      bursts = bursts.filter((each) => (each.age += seconds) < 0.5);
      for (const each of bursts) drawBurst(context, each, each.age, each.colour);
      return [
        lines({ floor: floor ? nameOf(floor) : t().none, position: pair(hero, 0) }),
        lines({ gems: `${gems.length - left.length} / ${gems.length}`, bricks: level.bricksLeft(), crushed }),
      ];
    },
  };
}
