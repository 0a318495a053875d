// The platformer's level: a tile map, and the platforms on it. Places are in tiles unless they say otherwise.
import type { Collider, World } from 'hitpoly';
import type { Ring } from '../../game/sprites';

/** `#` is rock and `B` brick; `<` and `>` are slopes, the digits stairs, and `*` gems. */
const MAP = [
  '#####################',
  '#...................#',
  '#.*...............*.#',
  '#BBB......*.........#',
  '#...................#',
  '#...................#',
  '#...................#',
  '####.............####',
  '#...................#',
  '#..............*....#',
  '#...........######..#',
  '#...................#',
  '#*..................#',
  '#BB....*............#',
  '#...................#',
  '#...................#',
  '#..<#>.123##...*....#',
  '#####################',
  '#####################',
  '#####################',
  '#####################',
];
/** A tile's id is its place here. */
const KINDS = '.#B<>123';
export const [ROCK, BRICK] = [1, 2];
export const SIDE = MAP.length;
export const TILE = 680 / SIDE;
const CELLS = [...MAP.join('')].map((letter) => Math.max(0, KINDS.indexOf(letter)));

/** From tiles to the board's units. */
export const at = (tiles: number): number => tiles * TILE - 340;

const block = (top: number): Ring => [
  [0, top],
  [TILE, top],
  [TILE, TILE],
  [0, TILE],
];
export const TILE_RINGS: Record<number, Ring> = {
  [ROCK]: block(0),
  3: [
    [0, TILE],
    [TILE, 0],
    [TILE, TILE],
  ],
  4: [
    [0, 0],
    [TILE, TILE],
    [0, TILE],
  ],
  5: block(TILE * 0.75),
  6: block(TILE * 0.5),
  7: block(TILE * 0.25),
};

export const GEMS = MAP.flatMap((line, row) =>
  [...line].flatMap((letter, column) => (letter === '*' ? [{ x: at(column + 0.5), y: at(row + 0.5) }] : [])),
);

export interface Platform {
  name: 'plank' | 'lift' | 'ferry' | 'crusher';
  width: number;
  height: number;
  /** Its top-left corner at a time. */
  route(seconds: number): [column: number, row: number];
  isOneWay?: boolean;
}

/** From 0 to 1 and back, with a rest at each end. */
const toAndFro = (seconds: number, period: number): number =>
  Math.max(0, Math.min(1, 0.5 - 0.6 * Math.cos((seconds / period) * Math.PI * 2)));

const PLATFORMS: Platform[] = [
  { name: 'plank', width: 3, height: 0.3, isOneWay: true, route: () => [5.5, 14] },
  { name: 'plank', width: 3, height: 0.3, isOneWay: true, route: () => [7.5, 11] },
  { name: 'lift', width: 2, height: 0.3, isOneWay: true, route: (time) => [18, 17 - 7 * toAndFro(time, 6)] },
  { name: 'ferry', width: 2.5, height: 0.5, route: (time) => [4 + 10.5 * toAndFro(time, 9), 7] },
  { name: 'crusher', width: 2, height: 1.5, route: (time) => [14.5, 11.5 + 4 * toAndFro(time, 3) ** 3] },
];

export class Level {
  readonly tiles: Collider;
  readonly platforms: (Platform & { collider: Collider })[];
  private seconds = 0;

  constructor(world: World) {
    const grid = { columns: SIDE, rows: SIDE, tileWidth: TILE, tileHeight: TILE };
    // Rock and brick need no shape, as any other id fills its cell.
    const shapes = { ...TILE_RINGS, [ROCK]: null };
    const options = { x: at(0), y: at(0), static: true, data: { name: 'ground' } };
    this.tiles = world.add({ type: 'tiles', ...grid, cells: CELLS, shapes }, options);
    this.platforms = PLATFORMS.map((platform) => {
      const [x, y] = platform.route(0).map(at);
      const options = { oneWay: platform.isOneWay ? { x: 0, y: -1 } : null, data: platform };
      return {
        ...platform,
        collider: world.addRect(x, y, platform.width * TILE, platform.height * TILE, options),
      };
    });
  }

  advance(seconds: number): void {
    this.seconds += seconds;
    for (const { collider, route } of this.platforms) {
      const [column, row] = route(this.seconds);
      collider.moveTo(at(column), at(row));
    }
  }

  idOf(cell: number): number {
    return this.tiles.getTile(cell % SIDE, Math.floor(cell / SIDE));
  }

  bricksLeft(): number {
    return CELLS.filter((id, cell) => id === BRICK && this.idOf(cell) === BRICK).length;
  }

  /** Returns whether there was a brick to break. */
  breakBrick(cell: number): boolean {
    if (this.idOf(cell) !== BRICK) return false;
    this.tiles.setTile(cell % SIDE, Math.floor(cell / SIDE), 0);
    return true;
  }
}
