// Figures of a character that walks, seen from the side. Each plays the frames of a small game.

import type { Collider, Point, Walk, WalkOptions, World } from 'hitpoly';
import { along, centreOf, type Drawing, type Figure, point, required } from './drawing';

const [HERO_WIDTH, HERO_HEIGHT] = [24, 38];
const GRAVITY = 0.5;

/** Adds a character with its feet at `x, y`, and draws where it starts. */
function addHero(drawing: Drawing, world: World, x: number, y: number): Collider {
  const hero = world.addRect(x - HERO_WIDTH / 2, y - HERO_HEIGHT, HERO_WIDTH, HERO_HEIGHT);
  drawing.collider(hero, 'mover', 'dashed');
  return hero;
}

/** Walks under gravity from this velocity, and draws the path and its end. Returns the last result. */
function play(
  drawing: Drawing,
  hero: Collider,
  frames: number,
  velocity: Point,
  optionsAt: (frame: number) => WalkOptions = () => ({}),
): Walk {
  const path = [centreOf(hero)];
  let fall = velocity.y;
  let result: Walk | undefined;
  for (let frame = 0; frame < frames; frame++) {
    fall += GRAVITY;
    result = hero.walk(velocity.x, fall, optionsAt(frame));
    if (result.floor) fall = 0;
    path.push(centreOf(hero));
  }
  drawing.collider(hero, 'mover');
  drawing.arrow(path, 'mover');
  return required(result);
}

export const slopes: Figure = {
  title: {
    en: 'A slope up to maxSlope is floor, which a character climbs. A steeper one is wall',
    zh: '不超过 maxSlope 的斜坡是地面，角色能走上去；更陡的就是墙',
  },
  height: 260,
  draw(drawing) {
    drawing.panels([20, 45, 60], (degrees, world) => {
      const [foot, ground, right] = [point(104, 200), 214, 198];
      const gradient = Math.tan((degrees * Math.PI) / 180);
      const run = Math.min(right - foot.x, 120 / gradient);
      const top = along(foot, point(run, -run * gradient));
      world.add([[16, ground], [16, foot.y], foot, top, [right, top.y], [right, ground]]);
      drawing.solids(world);
      const hero = addHero(drawing, world, 34, foot.y);
      const { wall } = play(drawing, hero, 60, point(2, 0));
      drawing.line([foot, top], wall ? 'hit' : 'free');
      drawing.label(`${degrees}°`, point(170, 200), 'ink');
      const tooSteep = { en: 'Over maxSlope', zh: '超过 maxSlope' };
      drawing.heading(wall ? tooSteep : { en: 'Within maxSlope', zh: '不超过 maxSlope' });
      drawing.caption(wall ? 'wall' : 'floor', wall ? 'hit' : 'free');
    });
  },
};

export const steps: Figure = {
  title: {
    en: 'A character steps onto ledges up to stepHeight, and stops at higher ones',
    zh: '角色能迈上不高于 stepHeight 的台阶，遇到更高的就停下',
  },
  height: 200,
  draw(drawing) {
    drawing.panels([0, 20], (stepHeight, world) => {
      const ledges = [[110, 18], [175, 18], [250, 44]];
      let y = 166;
      const corners = [point(300, 182), point(20, 182), point(20, y)];
      for (const [x, height] of ledges) {
        corners.push(point(x, y), point(x, y - height));
        drawing.label(String(height), point(x + 6, y - height / 2 + 2), 'ink', 'start');
        y -= height;
      }
      world.add([...corners, point(300, y)]);
      drawing.solids(world);
      play(drawing, addHero(drawing, world, 42, 166), 120, point(2, 0), () => ({ stepHeight }));
      drawing.heading(`stepHeight: ${stepHeight}`);
    });
  },
};

export const oneWay: Figure = {
  title: {
    en: 'A character jumps up through a one-way plank and lands on it, or drops through it',
    zh: '角色从下方跳过单向木板并落在上面，也可以从木板上落下',
  },
  height: 270,
  draw(drawing) {
    drawing.panels([false, true], (drops, world) => {
      const [plankY, groundY] = [140, 216];
      world.addRect(20, groundY, 280, 12);
      drawing.solids(world);
      const plank = world.addRect(50, plankY, 220, 8, { oneWay: { x: 0, y: -1 } });
      drawing.collider(plank, 'free');
      const tip = drawing.normal(point(252, plankY), required(plank.oneWay));
      drawing.label('oneWay', along(tip, point(0, -12)), 'answer');
      if (drops) {
        const hero = addHero(drawing, world, 110, plankY);
        play(drawing, hero, 19, point(3, 0), (frame) => ({ dropThrough: frame === 0 }));
      } else play(drawing, addHero(drawing, world, 80, groundY), 38, point(3.2, -11.5));
      drawing.heading(drops ? 'dropThrough: true' : 'oneWay: { x: 0, y: -1 }');
      const jumping = { en: 'It passes from below, and lands on top', zh: '从下方穿过，落在上面' };
      drawing.caption(drops ? { en: 'It falls through', zh: '穿过木板落下' } : jumping);
    });
  },
};

export const movingPlatform: Figure = {
  title: {
    en: 'A lift carries a character that stands still, and a piston pushes one',
    zh: '升降台带着站立不动的角色移动，活塞则把角色推开',
  },
  height: 250,
  draw(drawing) {
    const lift = { rect: [36, 184, 96, 14], feet: point(84, 184), move: point(150, -70) };
    const piston = { rect: [30, 120, 56, 64], feet: point(120, 184), move: point(160, 0) };
    drawing.panels([lift, piston], (scene, world) => {
      if (scene === piston) world.addRect(20, 184, 280, 14);
      drawing.solids(world);
      const [x, y, width, height] = scene.rect;
      const solid = world.addRect(x, y, width, height);
      drawing.collider(solid, 'solid', 'dashed');
      const hero = addHero(drawing, world, scene.feet.x, scene.feet.y);
      const start = centreOf(hero);
      const frames = 40;
      for (let frame = 0; frame <= frames; frame++) {
        const at = along(point(x, y), scene.move, frame / frames);
        solid.moveTo(at.x, at.y);
        hero.walk(0, GRAVITY);
      }
      drawing.collider(solid, 'solid');
      drawing.collider(hero, 'mover');
      drawing.arrow([start, centreOf(hero)], 'mover');
      const carries = { en: 'A lift carries', zh: '升降台带着角色走' };
      drawing.heading(scene === lift ? carries : { en: 'A piston pushes', zh: '活塞推开角色' });
      drawing.caption('hero.walk(0, fall)');
    });
  },
};
