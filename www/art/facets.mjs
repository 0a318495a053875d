// The look that all the art shares: flat triangles with a height, lit from the top left, written as SVG.

/** @typedef {[x: number, y: number, height: number]} Vertex */
/** @typedef {[shadow: string, middle: string, light: string]} Paint */
/** @typedef {{ corners: Vertex[], paint: Paint }} Facet */
/** @typedef {{ width: number, height: number, svg: string }} Picture */

/** @type {Vertex} */
const LIGHT = [-0.48, -0.56, 0.67];

/**
 * Numbers from 0 to 1 that are the same on every run.
 * @param {number} seed
 */
export function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * A picture whose origin is its centre.
 * @param {number} width
 * @param {number} height
 * @param {string} body
 * @returns {Picture}
 */
export function picture(width, height, body) {
  const size = `width="${width}" height="${height}"`;
  const view = `viewBox="${-width / 2} ${-height / 2} ${width} ${height}"`;
  return { width, height, svg: `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${view}>${body}</svg>` };
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
function mix(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const start = parseInt(from.slice(at, at + 2), 16);
    return Math.round(start + (parseInt(to.slice(at, at + 2), 16) - start) * share);
  });
  return `rgb(${channels.join(',')})`;
}

/** @param {Facet} facet */
function shade({ corners, paint }) {
  let [x, y, z] = [0, 0, 0];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length] ?? a;
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  });
  const facing = (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / (Math.hypot(x, y, z) * (z < 0 ? -1 : 1));
  const lit = Math.max(0, Math.min(1, facing)) ** 1.3;
  return lit < 0.55 ? mix(paint[0], paint[1], lit / 0.55) : mix(paint[1], paint[2], (lit - 0.55) / 0.45);
}

/**
 * Paints the facets in order, over a rim that sets the whole off from the sky.
 * @param {Facet[]} facets
 * @param {string} rim
 */
export function paintFacets(facets, rim) {
  /** @type {(facet: Facet, colour: string, stroke: number) => string} */
  const polygon = ({ corners }, colour, stroke) => {
    const points = corners.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
    return `<polygon points="${points}" fill="${colour}" stroke="${colour}" stroke-width="${stroke}"/>`;
  };
  const under = facets.map((facet) => polygon(facet, rim, 6));
  const over = facets.map((facet) => polygon(facet, shade(facet), 0.8));
  return `<g stroke-linejoin="round">${under.join('')}${over.join('')}</g>`;
}

/**
 * Joins rows of equal length with triangles.
 * @param {Vertex[][]} rows
 * @param {Paint} paint
 * @returns {Facet[]}
 */
export function stitch(rows, paint) {
  return rows.flatMap((row, r) =>
    row.flatMap((a, i) => {
      const [b, c, d] = [row[i + 1], rows[r + 1]?.[i + 1], rows[r + 1]?.[i]];
      if (!b || !c || !d) return [];
      const halves = (r + i) % 2 ? [[a, b, c], [a, c, d]] : [[a, b, d], [b, c, d]];
      return halves.filter((corners) => new Set(corners).size === 3).map((corners) => ({ corners, paint }));
    }),
  );
}

/**
 * A pyramid over a ring.
 * @param {Vertex[]} ring
 * @param {Vertex} peak
 * @param {Paint} paint
 * @returns {Facet[]}
 */
export function fan(ring, peak, paint) {
  return ring.map((corner, i) => ({ corners: [corner, ring[(i + 1) % ring.length] ?? corner, peak], paint }));
}
