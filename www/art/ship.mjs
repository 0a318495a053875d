// The hero: half a model, mirrored, then rolled about its nose for each frame of the bank.
import { paintFacets, picture } from './facets.mjs';

/** @import { Facet, Paint, Vertex } from './facets.mjs' */

/** @type {Record<'hull' | 'wing' | 'blade' | 'steel' | 'glass', Paint>} */
const PAINT = {
  hull: ['#5f73b8', '#cfdcff', '#ffffff'],
  wing: ['#3b4c96', '#9db3f0', '#eef4ff'],
  blade: ['#a3204f', '#ff5f5a', '#ffb37a'],
  steel: ['#161d45', '#35447f', '#7487c9'],
  glass: ['#075a86', '#1fd0e8', '#d6fffb'],
};

/** @type {[Paint, ...Vertex[]][]} The right half, from the lowest part to the highest. */
const HALF = [
  [PAINT.steel, [30, 84, 0], [78, 168, -6], [40, 124, 12]],
  [PAINT.blade, [30, 84, 0], [62, 100, -4], [78, 168, -6]],
  [PAINT.steel, [6, 104, 14], [22, 104, 20], [20, 146, 18], [8, 146, 12]],
  [PAINT.steel, [22, 104, 20], [38, 104, 2], [33, 146, 2], [20, 146, 18]],
  [PAINT.blade, [16, -98, 4], [54, -40, -8], [24, -52, 6]],
  [PAINT.wing, [28, 8, 0], [104, 46, -6], [126, 68, 8], [34, 56, 18]],
  [PAINT.wing, [34, 56, 18], [126, 68, 8], [126, 112, -10], [34, 98, 0]],
  [PAINT.blade, [104, 46, -6], [150, -66, -20], [142, 30, 8], [126, 68, 8]],
  [PAINT.blade, [150, -66, -20], [172, 38, -20], [142, 30, 8]],
  [PAINT.hull, [142, 30, 8], [172, 38, -20], [126, 112, -10], [126, 68, 8]],
  [PAINT.steel, [52, 66, 15], [108, 73, 9], [108, 82, 5], [52, 80, 9]],
  [PAINT.glass, [57, 70, 14], [103, 75, 9], [103, 79, 7], [57, 76, 11]],
  [PAINT.blade, [0, -174, 2], [11, -128, 2], [0, -116, 15]],
  [PAINT.hull, [0, -116, 15], [11, -128, 2], [20, -84, 2], [0, -70, 24]],
  [PAINT.hull, [0, -70, 24], [20, -84, 2], [34, 0, 2], [0, 24, 34]],
  [PAINT.hull, [0, 24, 34], [34, 0, 2], [44, 70, 6], [18, 76, 28]],
  [PAINT.wing, [18, 76, 28], [44, 70, 6], [36, 114, 4], [12, 120, 16]],
  [PAINT.hull, [0, 24, 34], [18, 76, 28], [12, 120, 16], [0, 132, 20]],
  [PAINT.blade, [0, 46, 36], [6, 84, 30], [0, 126, 40]],
  [PAINT.steel, [0, -78, 24], [14, -46, 16], [20, 0, 18], [0, 32, 34]],
  [PAINT.glass, [0, -70, 26], [10, -44, 22], [15, -2, 24], [0, -12, 44]],
  [PAINT.glass, [0, -12, 44], [15, -2, 24], [0, 23, 35]],
];

/** @param {number} roll Radians; the right wing dips. */
export function ship(roll) {
  /** @type {(vertex: Vertex, side: number) => Vertex} */
  const place = ([across, y, height], side) => {
    const x = across * side;
    const raised = height * Math.cos(roll) - x * Math.sin(roll);
    const nearness = 1 + raised / 1100;
    return [(x * Math.cos(roll) + height * Math.sin(roll)) * nearness, y * nearness, raised];
  };
  /** @type {Facet[]} */
  const facets = HALF.flatMap(([paint, ...corners]) =>
    [1, -1].map((side) => ({ paint, corners: corners.map((corner) => place(corner, side)) })),
  );
  return picture(368, 368, paintFacets(facets, '#101538'));
}
