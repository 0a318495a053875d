import type { Collider, World } from '../../js-glue/entries/script';
import type { Frame } from '../scenes';
import { playArena } from './arena-hitpoly';
import {
  GRAVITY,
  HERO_X,
  HERO_Y,
  HILL_TILES,
  type Player,
  SPIN,
  STAR,
  STAR_RADIUS,
  STEP_HEIGHT,
  type Swarm,
  TILE,
  type TileMap,
} from './stages';

const LEVEL = 2;

export function addCircles({ xy, radii, radius, isMixed }: Swarm, world = new hitpoly.World()) {
  const even = world.shape({ type: 'circle', radius });
  const circles = Array.from(radii, (own, i) =>
    world.add(isMixed ? { type: 'circle', radius: own } : even, { x: xy[2 * i], y: xy[2 * i + 1] }),
  );
  return { world, circles, group: world.group(circles) };
}

function addStars({ radii }: Swarm, world: World): Collider[] {
  const star = world.shape(STAR);
  return Array.from(radii, (own) =>
    world.add(star, { scaleX: own / STAR_RADIUS, scaleY: own / STAR_RADIUS }),
  );
}

function addWalkers({ columns, rows, cells, walkers }: TileMap, shapes = {}): Collider[] {
  const world = new hitpoly.World();
  const tiles = { type: 'tiles', columns, rows, tileWidth: TILE, tileHeight: TILE, cells, shapes };
  world.add(tiles, { layer: LEVEL, static: true });
  return walkers.map(({ x, y, width, height }) => world.addRect(x, y, width, height));
}

export function pairCounter(world: World): Frame {
  let hits = 0;
  const count = (): void => void hits++;
  return () => {
    hits = 0;
    world.eachPair(1, 1, count);
    return hits;
  };
}

export const hitpolyPlayer: Required<Player> = {
  survivors: playArena,
  boulders: playArena,
  horde(swarm) {
    const { xy, drift } = swarm;
    const { world, group } = addCircles(swarm);
    const countPairs = pairCounter(world);
    return () => {
      drift();
      group.moveTo(xy);
      return countPairs();
    };
  },
  crowd(swarm) {
    const { xy, drift } = swarm;
    const { world, group } = addCircles(swarm);
    return () => {
      drift();
      group.moveTo(xy);
      world.separate(1, { iterations: 1 });
      group.positions(xy);
      return 0;
    };
  },
  rocks(swarm) {
    const { xy, drift } = swarm;
    const world = new hitpoly.World();
    const stars = addStars(swarm, world);
    const countPairs = pairCounter(world);
    let frame = 0;
    return () => {
      drift();
      const turned = ++frame * SPIN;
      for (let i = 0, count = stars.length; i < count; i++)
        stars[i].setPose(xy[2 * i], xy[2 * i + 1], i + turned);
      return countPairs();
    };
  },
  posed(stage) {
    const { xy, drift } = stage;
    const world = new hitpoly.World({ hero: stage.hero });
    const stars = addStars(stage, world);
    const scales = stage.radii.map((radius) => radius / STAR_RADIUS);
    let frame = 0;
    return () => {
      drift();
      const turned = ++frame * SPIN;
      for (let i = 0, count = stars.length; i < count; i++) {
        const scale = scales[i];
        stars[i].setPose(xy[2 * i], xy[2 * i + 1], i + turned, scale, scale);
      }
      return world.step(HERO_X, HERO_Y);
    };
  },
  sight(stage) {
    const { xy, rays, drift } = stage;
    const { world, group } = addCircles(stage);
    return () => {
      drift();
      group.moveTo(xy);
      let hits = 0;
      for (let k = 0; k < rays.length; k++) {
        const ray = rays[k];
        if (world.raycast(ray[0], ray[1], ray[0] + ray[2], ray[1] + ray[3])) hits++;
      }
      return hits;
    };
  },
  walkers(map) {
    const { walkers } = map;
    const boxes = addWalkers(map);
    const filter = { mask: LEVEL };
    return () => {
      for (let i = 0; i < walkers.length; i++) {
        const walker = walkers[i];
        const { x, y, touched } = boxes[i].moveAndSlide(walker.vx, (walker.vy += GRAVITY), filter);
        for (let k = 0; k < touched.length; k++) {
          const { normal } = touched[k];
          if (normal.y < -0.7) walker.vy = 0;
          else if (normal.x * walker.vx < 0) walker.vx = -walker.vx;
        }
        walker.x = x;
        walker.y = y;
      }
      return 0;
    };
  },
  hills(map) {
    const { walkers } = map;
    const boxes = addWalkers(map, HILL_TILES);
    const options = { mask: LEVEL, stepHeight: STEP_HEIGHT };
    return () => {
      for (let i = 0; i < walkers.length; i++) {
        const walker = walkers[i];
        const { x, y, floor, wall } = boxes[i].walk(walker.vx, (walker.vy += GRAVITY), options);
        if (floor) walker.vy = 0;
        if (wall && wall.x * walker.vx < 0) walker.vx = -walker.vx;
        walker.x = x;
        walker.y = y;
      }
      return 0;
    };
  },
};
