// Rapier with colliders and no bodies: queries, and its character controller.
// It parts a crowd only by simulating it, which is another job.

import RAPIER from '@dimforge/rapier2d-compat';
import { convexPieces } from '../contenders/convex';
import type { Frame, Outline } from '../scenes';
import {
  eachTile,
  GRAVITY,
  HERO_X,
  HERO_Y,
  HILL_TILES,
  type Player,
  scaled,
  SPIN,
  STAR,
  STAR_RADIUS,
  STEP_HEIGHT,
  type Swarm,
  TILE,
  type TileMap,
} from './stages';

const { ColliderDesc } = RAPIER;
const ORIGIN = { x: 0, y: 0 };
/** The walkers' collision groups: on the second, and seeing only the first. */
const WALKERS = 0x0002_0001;
/** The gap that its controller needs, in px. */
const SKIN = 0.1;

function concave(outline: Outline): RAPIER.ColliderDesc {
  const pieces = convexPieces(outline).map(
    (ring) => new RAPIER.ConvexPolygon(Float32Array.from(ring.flat()), false),
  );
  return ColliderDesc.compound(
    pieces,
    pieces.map(() => ORIGIN),
    pieces.map(() => 0),
  );
}

function populate({ xy, radii, drift }: Swarm, areStars: boolean) {
  const world = new RAPIER.World(ORIGIN);
  const descriptions = Array.from(radii, (radius) =>
    areStars ? concave(scaled(STAR, radius / STAR_RADIUS)) : ColliderDesc.ball(radius),
  );
  const colliders = descriptions.map((description, i) =>
    world.createCollider(description.setTranslation(xy[2 * i], xy[2 * i + 1])),
  );
  const place = { x: 0, y: 0 };
  let [hits, frame] = [0, 0];
  const count = (): boolean => ++hits > 0;
  const placeOf = (i: number): RAPIER.Vector => ((place.x = xy[2 * i]), (place.y = xy[2 * i + 1]), place);
  const move = (): void => {
    drift();
    frame++;
    for (let i = 0; i < colliders.length; i++) {
      colliders[i].setTranslation(placeOf(i));
      if (areStars) colliders[i].setRotation(i + frame * SPIN);
    }
    // Only a step brings its index up to date.
    world.step();
  };
  const countHits = (
    at: RAPIER.Vector,
    angle: number,
    shape: RAPIER.Shape,
    own?: RAPIER.Collider,
  ): number => {
    hits = 0;
    world.intersectionsWithShape(at, angle, shape, count, undefined, undefined, own);
    return hits;
  };
  const countPairs = (): number => {
    move();
    const hitsOf = (i: number) =>
      countHits(placeOf(i), i + frame * SPIN, descriptions[i].shape, colliders[i]);
    return colliders.reduce((sum, _, i) => sum + hitsOf(i), 0) / 2;
  };
  return { world, move, countHits, countPairs };
}

/** Whole tiles are merged along each row, as its controller catches on the seams between them. */
function addLevel(world: RAPIER.World, map: TileMap): void {
  const runs: { x: number; y: number; width: number }[] = [];
  eachTile(map, (x, y, id) => {
    const hull = id in HILL_TILES && ColliderDesc.convexHull(Float32Array.from(HILL_TILES[id].flat()));
    const last = runs.at(-1);
    if (hull) world.createCollider(hull.setTranslation(x, y));
    else if (last?.y === y && last.x + last.width === x) last.width += TILE;
    else runs.push({ x, y, width: TILE });
  });
  for (const { x, y, width } of runs) {
    world.createCollider(
      ColliderDesc.cuboid(width / 2, TILE / 2).setTranslation(x + width / 2, y + TILE / 2),
    );
  }
}

function walk(map: TileMap, isHilly: boolean): Frame {
  const { walkers } = map;
  const world = new RAPIER.World(ORIGIN);
  addLevel(world, map);
  const boxes = walkers.map(({ x, y, width, height }) =>
    world.createCollider(
      ColliderDesc.cuboid(width / 2 - SKIN, height / 2 - SKIN)
        .setTranslation(x + width / 2, y + height / 2)
        .setCollisionGroups(WALKERS),
    ),
  );
  const controller = world.createCharacterController(SKIN);
  controller.setUp({ x: 0, y: -1 });
  controller.setNormalNudgeFactor(SKIN / 10);
  if (isHilly) {
    controller.enableAutostep(STEP_HEIGHT, 1, false);
    controller.enableSnapToGround(8);
  } else controller.disableSnapToGround();
  // Nothing that blocks ever moves, so one step builds the index for good.
  world.step();
  const collision = new RAPIER.CharacterCollision();
  const meetsWall = (vx: number): boolean => {
    const last = controller.numComputedCollisions() - 1;
    for (let k = last; k >= 0; k--) {
      if ((controller.computedCollision(k, collision)?.normal1.x ?? 0) * Math.sign(vx) < -0.9) return true;
    }
    return false;
  };
  const vector = { x: 0, y: 0 };
  return () => {
    for (let i = 0; i < walkers.length; i++) {
      const walker = walkers[i];
      vector.x = walker.vx;
      vector.y = walker.vy += GRAVITY;
      controller.computeColliderMovement(boxes[i], vector, undefined, WALKERS);
      const { x, y } = controller.computedMovement(vector);
      if (controller.computedGrounded()) walker.vy = 0;
      if (x / walker.vx < 0.5 && meetsWall(walker.vx)) walker.vx = -walker.vx;
      vector.x = (walker.x += x) + walker.width / 2;
      vector.y = (walker.y += y) + walker.height / 2;
      boxes[i].setTranslation(vector);
    }
    return 0;
  };
}

export const rapierPlayer: Player = {
  horde: (swarm) => populate(swarm, false).countPairs,
  rocks: (swarm) => populate(swarm, true).countPairs,
  posed(stage) {
    const { move, countHits } = populate(stage, true);
    const { shape } = concave(stage.hero);
    return () => {
      move();
      return countHits({ x: HERO_X, y: HERO_Y }, 0, shape);
    };
  },
  sight(stage) {
    const { world, move } = populate(stage, false);
    const rays = stage.rays.map(([x, y, dx, dy]) => new RAPIER.Ray({ x, y }, { x: dx, y: dy }));
    return () => {
      move();
      return rays.filter((ray) => world.castRay(ray, 1, true)).length;
    };
  },
  walkers: (map) => walk(map, false),
  hills: (map) => walk(map, true),
};
