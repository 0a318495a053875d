// A character under gravity, on slopes, stairs and platforms.
import type { Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { pair } from '../marks';
import { addSprite, drawPiece, nameOf } from '../pieces';
import { drawBurst, drawFace, levelPainter } from '../platformer/art';
import { type Controls, Hero, inShortSteps, readControls } from '../platformer/hero';
import { at, GEMS, Level, SIDE } from '../platformer/level';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

const START = { x: at(2), y: at(17) };

export function platformer({ images }: Table): Scene {
  const world = new hitpoly.World();
  const level = new Level(world);
  const drawLevel = levelPainter(level);
  const hero = new Hero(world, START);
  const gems = GEMS.map(({ x, y }) => addSprite(world, images, 'gem', x, y, 0.17));
  for (const { collider } of gems) collider.sensor = true;
  let crushed = 0;
  let bursts: (Point & { age: number; colour: string })[] = [];
  const burst = (x: number, y: number, colour: string) => bursts.push({ x, y, colour, age: 0 });

  function bumpHead(cell: number): void {
    if (level.breakBrick(cell)) burst(at((cell % SIDE) + 0.5), at(Math.floor(cell / SIDE) + 0.5), '#e0794a');
  }

  function play(seconds: number, controls: Controls): void {
    level.advance(seconds);
    const walk = hero.walk(seconds, controls);
    for (const { collider, part, normal } of walk.touched) {
      if (collider === level.tiles && normal.y > 0.7) bumpHead(part);
    }
    if (walk.stuck.length > 0) {
      crushed++;
      burst(hero.collider.x, hero.collider.y - 17, Colour.outline);
      hero.collider.teleport(START.x, START.y);
    }
    world.step();
    for (const gem of world.entered().filter(({ sensor }) => sensor)) {
      gem.enabled = false;
      burst(gem.x, gem.y, Colour.shot);
    }
  }

  return {
    world,
    pieces: [hero.piece],
    steps: true,
    isSelfDriven: true,
    frame(context, { seconds, keys, drawPieces }) {
      inShortSteps(seconds, (part) => play(part, readControls(keys)));

      drawLevel(context);
      const left = gems.filter(({ collider }) => collider.enabled);
      for (const gem of left) drawPiece(context, gem, 'transparent');
      drawPieces();
      drawFace(context, hero.collider, hero.facing);
      bursts = bursts.filter((each) => (each.age += seconds) < 0.5);
      for (const each of bursts) drawBurst(context, each, each.age, each.colour);
      return [
        lines({ floor: hero.floor ? nameOf(hero.floor) : t().none, position: pair(hero.collider, 0) }),
        lines({ gems: `${gems.length - left.length} / ${gems.length}`, bricks: level.bricksLeft(), crushed }),
      ];
    },
  };
}
