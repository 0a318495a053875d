// A survivors-like frame through hitpoly's calls.

import type { Frame } from '../scenes';
import { type Arena, ARENA_TILES, ENEMY_SPEED, ROUTE_RADIUS, SHOT_RADIUS } from './arena';
import { TILE } from './stages';

const [WALL, ENEMY, SHOT] = [1, 2, 4];

export function playArena({ xy, radii, cells, rocks, hero, shots, advance }: Arena): Frame {
  const world = new hitpoly.World();
  const tiles = {
    type: 'tiles',
    columns: ARENA_TILES,
    rows: ARENA_TILES,
    tileWidth: TILE,
    tileHeight: TILE,
    cells,
  };
  for (const wall of [tiles, ...rocks]) world.add(wall, { layer: WALL, static: true });
  const enemies = Array.from(radii, (radius, i) =>
    world.add({ type: 'circle', radius }, { x: xy[2 * i], y: xy[2 * i + 1], layer: ENEMY }),
  );
  const horde = world.group(enemies);
  const addShot = () => world.add({ type: 'circle', radius: SHOT_RADIUS }, { layer: SHOT });
  const bullets = world.group(Array.from({ length: shots.length / 2 }, addShot));
  const navigation = world.navigation({ solids: WALL, radius: ROUTE_RADIUS });

  const moves = new Float64Array(xy.length);
  const [filter, options] = [{ mask: WALL }, { solids: WALL }];
  const respawn = (i: number): void => enemies[i].teleport(xy[2 * i], xy[2 * i + 1]);
  let hits = 0;
  const countHit = (): void => void hits++;
  return () => {
    if (advance(respawn)) navigation.setGoal(hero.x, hero.y);
    navigation.directions(horde, moves);
    for (let i = 0, end = moves.length; i < end; i++) moves[i] *= ENEMY_SPEED;
    horde.moveAndSlide(moves, filter);
    world.separate(ENEMY, options);
    horde.positions(xy);
    bullets.moveTo(shots);
    hits = 0;
    world.eachPair(SHOT, ENEMY, countHit);
    return hits;
  };
}
