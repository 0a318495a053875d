// The tile maps on which routes are timed. A cell is 1 where there is a wall.

export const TILE = 32;

export interface TileMap {
  side: number;
  cells: Uint8Array;
}

/** Numbers from 0 to 1, the same on every engine. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function mapOf(side: number, isWall: (column: number, row: number) => boolean): TileMap {
  const isEdge = (index: number) => index === 0 || index === side - 1;
  const cells = Uint8Array.from({ length: side * side }, (_, cell) => {
    const [column, row] = [cell % side, Math.floor(cell / side)];
    return Number(isEdge(column) || isEdge(row) || isWall(column, row));
  });
  return { side, cells };
}

/** Corridors one tile wide, dug by a depth-first search. Every odd column and row meet in a corridor. */
export function maze(side: number): TileMap {
  const { cells } = mapOf(side, () => true);
  const random = seededRandom(1);
  const isInside = (cell: number) => cell > side && cell < side * (side - 1) && (cell + 1) % side > 1;
  const trail = [side + 1];
  cells[side + 1] = 0;
  while (trail.length > 0) {
    const here = trail[trail.length - 1];
    const canDig = (step: number) =>
      isInside(here + step) && isInside(here + 2 * step) && cells[here + 2 * step];
    const steps = [1, -1, side, -side].filter(canDig);
    if (steps.length === 0) {
      trail.pop();
      continue;
    }
    const step = steps[Math.floor(random() * steps.length)];
    cells[here + step] = cells[here + 2 * step] = 0;
    trail.push(here + 2 * step);
  }
  return { side, cells };
}

/** Rooms of 9 × 9 tiles, with a door two tiles wide in each wall. */
export function rooms(side: number): TileMap {
  const isDoor = (index: number) => index % 10 === 4 || index % 10 === 5;
  return mapOf(
    side,
    (column, row) => (column % 10 === 0 && !isDoor(row)) || (row % 10 === 0 && !isDoor(column)),
  );
}

/** 50 × 50 tiles of open ground with pillars, round a yard that has a door and one open side. */
export function arena(): TileMap {
  const isAlongYard = (index: number) => index >= 15 && index <= 34;
  return mapOf(
    50,
    (column, row) =>
      (row === 15 && isAlongYard(column)) ||
      (column === 15 && isAlongYard(row)) ||
      (row === 34 && isAlongYard(column) && column !== 24 && column !== 25) ||
      (column % 9 === 5 && row % 9 === 5),
  );
}
