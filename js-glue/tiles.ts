// Reads a tile map's JSON, and hands its cells to wasm.

import { isList, isObject, isTileId, checkNumber, TILE_ID } from './checks';
import { HitpolyError, malformedShape } from './errors';
import { errorNamed } from './messages';
import { unwrap, heap, reserve, wasm } from './runtime';

const MAX_CELLS = 4096 * 4096;
/** Cells go in batches, since each takes eight bytes in the inbox. */
const CELLS_PER_CALL = 4096;

/**
 * Gives the numbers for `push_tiles`, and the cells. It calls `readTile` with each of the map's `shapes`, and
 * with the path that an error should name it by.
 */
export function readTileMap(
  map: Record<string, unknown>,
  name: string,
  readTile: (shape: unknown, path: string) => void,
): { numbers: number[]; cells: Uint32Array } {
  const columns = readCount(map.columns, `${name}.columns`);
  const rows = readCount(map.rows, `${name}.rows`);
  const tileWidth = readSize(map.tileWidth, `${name}.tileWidth`);
  const tileHeight = readSize(map.tileHeight, `${name}.tileHeight`);
  if (columns * rows > MAX_CELLS) throw errorNamed('tooManyCells', [columns * rows], name);
  const cells = readCells(map.cells, columns * rows, name);

  const { shapes = {} } = map;
  if (!isObject(shapes))
    throw malformedShape(`${name}.shapes`, shapes, 'pass an array or an object of shapes by id');
  const numbers = [columns, rows, tileWidth, tileHeight];
  for (const key of Object.keys(shapes)) {
    const shape = shapes[key];
    const id = Number(key);
    if (!isTileId(id) || String(id) !== key) {
      throw malformedShape(`A key of ${name}.shapes`, key, `pass ${TILE_ID}`);
    }
    if (id === 0 || shape === undefined || shape === null) continue;
    readTile(shape, `.shapes[${key}]`);
    numbers.push(id);
  }
  return { numbers, cells };
}

function readCount(given: unknown, name: string): number {
  const count = checkNumber(given, name);
  if (count > 0 && count % 1 === 0) return count;
  throw malformedShape(name, count, 'pass a whole number from 1');
}

function readSize(given: unknown, name: string): number {
  const size = checkNumber(given, name);
  if (size > 0) return size;
  throw malformedShape(name, size, 'pass a size above 0');
}

function readCells(given: unknown, count: number, name: string): Uint32Array {
  if (!isList(given)) throw malformedShape(`${name}.cells`, given, 'pass an array or a typed array of ids');
  if (given.length !== count) {
    if (!isList(given[0])) throw errorNamed('cellCount', [given.length, count], name);
    throw new HitpolyError(
      'INVALID_SHAPE',
      `${name}.cells is a list of rows: join them, as rows.flat() does.`,
    );
  }
  const cells = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const id = given[i];
    if (!isTileId(id))
      throw malformedShape(`${name}.cells[${i}]`, id, `pass ${TILE_ID}, with 0 for an empty cell`);
    cells[i] = id;
  }
  return cells;
}

/** Fills the map that wasm has just built. */
export function sendCells(cells: Uint32Array, name: string): void {
  for (let first = 0; first < cells.length; first += CELLS_PER_CALL) {
    const batch = cells.subarray(first, first + CELLS_PER_CALL);
    const inbox = reserve(batch.length, name);
    heap.set(batch, inbox);
    unwrap(wasm.fill_cells(batch.length, first), name);
  }
}
