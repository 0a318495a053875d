// check2d, with padding on what moves, as its manual advises, so that its tree is rebuilt less often.

import { type Body, System } from 'check2d';
import { asPoints, countHits } from '../contenders/check2d';
import { walkersBy } from './by-hand';
import {
  eachTile,
  HERO_X,
  HERO_Y,
  type Player,
  scaled,
  SPIN,
  STAR,
  STAR_RADIUS,
  type Swarm,
  TILE,
} from './stages';

const PADDING = 8;

function populate({ xy, radii, drift }: Swarm, areStars = false) {
  const system = new System();
  const bodies = Array.from(radii, (radius, i): Body => {
    const [place, options] = [
      { x: xy[2 * i], y: xy[2 * i + 1] },
      { padding: PADDING, userData: { i } },
    ];
    if (!areStars) return system.createCircle(place, radius, options);
    return system.createPolygon(place, asPoints(scaled(STAR, radius / STAR_RADIUS)), options);
  });
  let frame = 0;
  const move = (): void => {
    drift();
    frame++;
    for (let i = 0; i < bodies.length; i++) {
      if (areStars) bodies[i].setAngle(i + frame * SPIN, false);
      bodies[i].setPosition(xy[2 * i], xy[2 * i + 1]);
    }
  };
  return { system, bodies, move };
}

function allPairs(swarm: Swarm, areStars: boolean) {
  const { system, bodies, move } = populate(swarm, areStars);
  return () => {
    move();
    return bodies.reduce(
      (hits, body, i) => hits + countHits(system, body, (other) => other.userData.i < i),
      0,
    );
  };
}

export const check2dPlayer: Player = {
  horde: (swarm) => allPairs(swarm, false),
  crowd(swarm) {
    const { xy } = swarm;
    const { system, bodies, move } = populate(swarm);
    const push = (i: number, dx: number, dy: number) =>
      bodies[i].setPosition((xy[2 * i] += dx), (xy[2 * i + 1] += dy), false);
    return () => {
      move();
      bodies.forEach((body, i) => {
        for (const other of system.search(body)) {
          if (other.userData.i >= i || !system.checkCollision(body, other)) continue;
          const { x, y } = system.response.overlapV;
          push(i, -x / 2, -y / 2);
          push(other.userData.i, x / 2, y / 2);
        }
      });
      return 0;
    };
  },
  rocks: (swarm) => allPairs(swarm, true),
  posed(stage) {
    const { system, move } = populate(stage, true);
    const hero = system.createPolygon({ x: HERO_X, y: HERO_Y }, asPoints(stage.hero));
    return () => {
      move();
      return countHits(system, hero, (other) => other !== hero);
    };
  },
  sight(stage) {
    const { system, move } = populate(stage);
    return () => {
      move();
      return stage.rays.filter(([x, y, dx, dy]) => system.raycast({ x, y }, { x: x + dx, y: y + dy })).length;
    };
  },
  walkers(map) {
    const system = new System();
    eachTile(map, (x, y) => system.createBox({ x, y }, TILE, TILE, { isStatic: true }));
    // It has no controller. For boxes among boxes, its tree alone has the answer.
    return walkersBy(map, (minX, minY, maxX, maxY) =>
      system.collides({ minX: minX + 0.0005, minY, maxX, maxY }),
    );
  },
};
