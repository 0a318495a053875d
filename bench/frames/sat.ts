// `sat` has no broad phase, so it stands behind the hand-written one. It has no rays and no moves.

import SAT from 'sat';
import { convexPieces } from '../contenders/convex';
import type { Outline } from '../scenes';
import { posedBy, rocksBy } from './by-hand';
import { neighbours } from './grid';
import { HERO_X, HERO_Y, type Player, scaled, STAR, STAR_RADIUS, type Swarm } from './stages';

const toPolygons = (outline: Outline, place: SAT.Vector): SAT.Polygon[] =>
  convexPieces(outline).map(
    (piece) =>
      new SAT.Polygon(
        place,
        piece.map(([x, y]) => new SAT.Vector(x, y)),
      ),
  );

function anyHit(pieces: SAT.Polygon[], others: SAT.Polygon[]): boolean {
  for (let i = 0; i < pieces.length; i++) {
    for (let k = 0; k < others.length; k++) if (SAT.testPolygonPolygon(pieces[i], others[k])) return true;
  }
  return false;
}

/** Turning is dear, so it waits until a star's pieces are asked for. */
function lazyStars({ xy, radii }: Swarm): (i: number, turned: number) => SAT.Polygon[] {
  const stars = Array.from(radii, (radius) =>
    toPolygons(scaled(STAR, radius / STAR_RADIUS), new SAT.Vector()),
  );
  return (i, turned) => {
    const pieces = stars[i];
    if (pieces[0].angle === i + turned) return pieces;
    pieces[0].pos.x = xy[2 * i];
    pieces[0].pos.y = xy[2 * i + 1];
    for (let k = 0; k < pieces.length; k++) pieces[k].setAngle(i + turned);
    return pieces;
  };
}

function circleTest({ xy, radii }: Swarm, response?: SAT.Response): (i: number, j: number) => boolean {
  const [a, b] = [new SAT.Circle(), new SAT.Circle()];
  return (i, j) => {
    a.pos.x = xy[2 * i];
    a.pos.y = xy[2 * i + 1];
    a.r = radii[i];
    b.pos.x = xy[2 * j];
    b.pos.y = xy[2 * j + 1];
    b.r = radii[j];
    return SAT.testCircleCircle(a, b, response);
  };
}

export const satPlayer: Player = {
  horde(swarm) {
    const circlesHit = circleTest(swarm);
    let hits = 0;
    const meetAll = neighbours(swarm, (i, j) => void (circlesHit(i, j) && hits++));
    return () => {
      swarm.drift();
      hits = 0;
      meetAll();
      return hits;
    };
  },
  crowd(swarm) {
    const { xy } = swarm;
    const response = new SAT.Response();
    const circlesHit = circleTest(swarm, response);
    const meetAll = neighbours(swarm, (i, j) => {
      if (!circlesHit(i, j)) return;
      const { x, y } = response.overlapV;
      xy[2 * i] -= x / 2;
      xy[2 * i + 1] -= y / 2;
      xy[2 * j] += x / 2;
      xy[2 * j + 1] += y / 2;
    });
    return () => {
      swarm.drift();
      meetAll();
      return 0;
    };
  },
  rocks(swarm) {
    const starOf = lazyStars(swarm);
    return rocksBy(swarm, (i, j, turned) => anyHit(starOf(i, turned), starOf(j, turned)));
  },
  posed(stage) {
    const starOf = lazyStars(stage);
    const hero = toPolygons(stage.hero, new SAT.Vector(HERO_X, HERO_Y));
    return posedBy(stage, (i, turned) => anyHit(hero, starOf(i, turned)));
  },
};
