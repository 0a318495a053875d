// check2d, with padding on what moves, as its manual advises, so that its tree is rebuilt less often.

import { type Body, System } from 'check2d';
import { alongRoute, type Contender, fall, type Outline, type Scene } from '../scenes';

const PADDING = 24;

export const asPoints = (outline: Outline) => outline.map(([x, y]) => ({ x, y }));

function populate(scene: Scene, isStatic: boolean) {
  const system = new System();
  const options = { isStatic, padding: isStatic ? 0 : PADDING };
  const rects = scene.sprites.map(({ x, y, width, height }) =>
    system.createBox({ x, y }, width, height, options),
  );
  const move = (): void => {
    fall(scene);
    for (let i = 0; i < rects.length; i++) rects[i].setPosition(scene.xy[2 * i], scene.xy[2 * i + 1]);
  };
  return { system, move };
}

export function countHits(system: System, body: Body, counts: (other: Body) => boolean): number {
  let hits = 0;
  for (const other of system.search(body)) if (counts(other) && system.checkCollision(body, other)) hits++;
  return hits;
}

function againstHero(scene: Scene, isStatic: boolean) {
  const { system, move } = populate(scene, isStatic);
  const hero = system.createPolygon({ x: 0, y: 0 }, asPoints(scene.ship));
  const isOther = (other: Body): boolean => other !== hero;
  return alongRoute(scene, (x, y) => {
    if (!isStatic) move();
    hero.setPosition(x, y);
    return countHits(system, hero, isOther);
  });
}

export const check2d: Contender = {
  dodge: (scene) => againstHero(scene, false),
  storm: (scene) => againstHero(scene, false),
  level: (scene) => againstHero(scene, true),
  shooter: (scene) => {
    const { system, move } = populate(scene, false);
    const bodies = scene.enemies.map(({ x, y }) =>
      system.createPolygon({ x, y }, asPoints(scene.enemyOutline)),
    );
    const isBullet = (other: Body): boolean => other.isConvex;
    return () => {
      move();
      return scene.enemies.reduce((hits, enemy, i) => {
        bodies[i].setAngle((enemy.angle += enemy.spin));
        return hits + countHits(system, bodies[i], isBullet);
      }, 0);
    };
  },
};
