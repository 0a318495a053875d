// Reads a tile map's JSON, and hands its cells to wasm.

import { isList, isObject, isTileId, checkNumber, TILE_ID } from './checks';
import { HitpolyError, malformedShape } from './errors';
import { errorNamed } from './messages';
import { unwrap, heap, reserve, wasm } from './runtime';

const MAX_CELLS = 4096 * 4096;
/** Cells go in batches, since each takes eight bytes in the inbox. */
const CELLS_PER_CALL = 4096;

/** `readTile` takes each tile's own shape, and where that is in the map's. */
export function readTileMap(
  map: Record<string, unknown>,
  name: string,
  readTile: (shape: unknown, path: string) => void,
): { numbers: number[]; cells: Uint32Array } {
  const [columns, rows, tileWidth, tileHeight] = ['columns', 'rows', 'tileWidth', 'tileHeight'].map(
    (key, index) => {
      const value = checkNumber(map[key], `${name}.${key}`);
      if (value > 0 && (index > 1 || value % 1 === 0)) return value;
      throw malformedShape(
        `${name}.${key}`,
        value,
        index > 1 ? 'pass a size above 0' : 'pass a whole number from 1',
      );
    },
  );
  if (columns * rows > MAX_CELLS) throw errorNamed('tooManyCells', [columns * rows], name);
  const cells = readCells(map.cells, columns * rows, name);

  const { shapes = {} } = map;
  if (!isObject(shapes))
    throw malformedShape(`${name}.shapes`, shapes, 'pass an array or an object of shapes by id');
  const numbers = [columns, rows, tileWidth, tileHeight];
  for (const key of Object.keys(shapes)) {
    const shape = shapes[key];
    if (`${+key >>> 0}` !== key) throw malformedShape(`A key of ${name}.shapes`, key, `pass ${TILE_ID}`);
    if (key === '0' || shape === undefined || shape === null) continue;
    readTile(shape, `.shapes[${key}]`);
    numbers.push(+key);
  }
  return { numbers, cells };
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

/** Fills the map that wasm has just built. Gives a status of success. */
export function sendCells(cells: Uint32Array, name: string): number {
  for (let first = 0; first < cells.length; first += CELLS_PER_CALL) {
    const batch = cells.subarray(first, first + CELLS_PER_CALL);
    const inbox = reserve(batch.length, name);
    heap.set(batch, inbox);
    unwrap(wasm.fill_cells(batch.length, first), name);
  }
  return 0;
}
