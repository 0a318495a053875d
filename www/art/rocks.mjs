// The obstacles. Each has a hollow, a hole or spikes, so that its box is a poor stand-in.
import { fan, paintFacets, picture, seeded, stitch } from './facets.mjs';

/** @import { Facet, Paint, Vertex } from './facets.mjs' */

/** @type {Record<'slate' | 'rust' | 'plum' | 'ice' | 'steel' | 'panel' | 'gold', Paint>} */
const PAINT = {
  slate: ['#2c2a5c', '#7773ad', '#d5cdf0'],
  rust: ['#47224a', '#b8665f', '#ffcb9c'],
  plum: ['#33205c', '#8e5fae', '#efbfe6'],
  ice: ['#3b2a9c', '#6f8cff', '#d9f6ff'],
  steel: ['#262c55', '#8792bd', '#eef2ff'],
  panel: ['#14205c', '#2a56c4', '#79b8ff'],
  gold: ['#7a3f1c', '#e9a23b', '#fff0b0'],
};
const RIM = '#120f2e';
const TURN = Math.PI * 2;

/** @type {(angle: number, radius: number, height: number) => Vertex} */
const polar = (angle, radius, height) => [Math.cos(angle) * radius, Math.sin(angle) * radius, height];

/** @type {(row: Vertex[]) => Vertex[]} */
const closed = (row) => [...row, ...row.slice(0, 1)];

/**
 * A boulder with the given radius in each direction, and a crater on top.
 * @param {number[]} radii
 * @param {Paint} paint
 * @param {number} seed
 */
function boulder(radii, paint, seed) {
  const random = seeded(seed);
  const reach = Math.max(...radii);
  /** @type {(share: number, height: number, twist: number) => Vertex[]} */
  const ring = (share, height, twist) =>
    radii.map((radius, i) => {
      const angle = ((i + twist + random() * 0.3) / radii.length) * TURN;
      return polar(angle, radius * share * (0.92 + random() * 0.08), reach * (height + random() * 0.09));
    });
  const [edge, slope, lip] = [ring(1, 0, 0), ring(0.7, 0.3, 0.2), ring(0.36, 0.46, 0)];
  const facets = [...stitch([edge, slope, lip].map(closed), paint), ...fan(lip, [2, 3, reach * 0.34], paint)];
  return picture(reach * 2 + 12, reach * 2 + 12, paintFacets(facets, RIM));
}

/**
 * A ridge of rock bent round a circle: a ring if it goes all the way, else a crescent.
 * @param {{ radius: number, thickness: number, turns: number, paint: Paint, seed: number }} options
 */
function arch({ radius, thickness, turns, paint, seed }) {
  const random = seeded(seed);
  const whole = turns === 1;
  const steps = whole ? 13 : 14;
  /** @type {(across: number, height: number) => Vertex[]} */
  const ridge = (across, height) =>
    Array.from({ length: steps }, (_, i) => {
      const along = i / (whole ? steps : steps - 1);
      const girth = thickness * (whole ? 1 : 0.1 + 0.9 * Math.sin(along * Math.PI) ** 0.7);
      const angle = (along * turns + (1 - turns) / 2) * TURN + (random() - 0.5) * 0.16;
      return polar(
        angle,
        radius + girth * (across + (random() - 0.5) * 0.4),
        girth * (height + random() * 0.3),
      );
    });
  const rows = [ridge(1, 0), ridge(0.4, 0.6), ridge(-0.3, 0.66), ridge(-1, 0)];
  const side = Math.ceil(radius + thickness * 1.2 + 6) * 2;
  return picture(side, side, paintFacets(stitch(whole ? rows.map(closed) : rows, paint), RIM));
}

function crystal() {
  /** @type {[angle: number, length: number, width: number][]} */
  const spikes = [
    [0.5, 110, 22], [2.5, 96, 22], [4.3, 124, 24],
    [1.5, 190, 36], [3.4, 176, 34], [5.5, 198, 38],
  ];
  const facets = spikes.flatMap(([angle, length, width]) => {
    /** @type {(along: number, across: number, height: number) => Vertex} */
    const at = (along, across, height) => {
      const [x, y] = polar(angle, length * along, 0);
      return [x - Math.sin(angle) * width * across, y + Math.cos(angle) * width * across, height];
    };
    const outline = [
      at(0, 0, 20),
      at(0.05, 0.6, 0),
      at(0.7, 1, 0),
      at(1, 0, 0),
      at(0.66, -1, 0),
      at(0.05, -0.6, 0),
    ];
    return fan(outline, at(0.66, 0.1, width), PAINT.ice);
  });
  const core = Array.from({ length: 7 }, (_, i) => polar((i / 7) * TURN, i % 2 ? 44 : 54, 0));
  return picture(400, 400, paintFacets([...facets, ...fan(core, [-6, -4, 34], PAINT.slate)], RIM));
}

function wreck() {
  /** @type {(x: number, y: number, halfWidth: number, halfHeight: number, paint: Paint) => Facet[]} */
  const block = (x, y, halfWidth, halfHeight, paint) => {
    const bevel = Math.min(halfWidth, halfHeight) * 0.34;
    /** @type {(inset: number) => Vertex[]} */
    const ring = (inset) => {
      const [w, h] = [halfWidth - inset, halfHeight - inset];
      return [[x - w, y - h, inset], [x + w, y - h, inset], [x + w, y + h, inset], [x - w, y + h, inset]];
    };
    return [...stitch([ring(0), ring(bevel)].map(closed), paint), { corners: ring(bevel), paint }];
  };
  /** @type {[x: number, y: number][]} One cell has broken off. */
  const cells = [[-232, -27], [-232, 27], [-174, -27], [-174, 27], [-116, -27], [-116, 27],
    [116, -27], [116, 27], [174, -27], [174, 27], [232, -27]];
  /** @type {Vertex[]} */
  const dish = [[-66, -140, 0], [66, -140, 0], [40, -108, 0], [0, -96, 0], [-40, -108, 0]];
  const facets = [
    ...block(0, 0, 200, 8, PAINT.steel),
    ...block(0, -96, 6, 56, PAINT.steel),
    ...fan(dish, [0, -122, 22], PAINT.steel),
    ...fan([[-16, 64, 0], [16, 64, 0], [36, 134, 0], [-36, 134, 0]], [0, 112, 24], PAINT.steel),
    ...cells.flatMap(([x, y]) => block(x, y, 28, 26, PAINT.panel)),
    ...block(0, 6, 46, 72, PAINT.gold),
    ...block(0, -8, 20, 20, PAINT.steel),
  ];
  return picture(532, 316, paintFacets(facets, RIM));
}

export const rocks = {
  pebble: boulder([52, 44, 54, 34, 50, 54, 42, 50], PAINT.rust, 5),
  boulder: boulder([136, 142, 104, 66, 118, 140, 128, 74, 112, 138, 92], PAINT.slate, 12),
  crescent: arch({ radius: 176, thickness: 58, turns: 0.68, paint: PAINT.rust, seed: 3 }),
  ring: arch({ radius: 124, thickness: 42, turns: 1, paint: PAINT.plum, seed: 8 }),
  crystal: crystal(),
  wreck: wreck(),
};
