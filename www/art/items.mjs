// Pick-ups and the bullet. A halo stays under half opacity, so the tracer leaves it out.
import { fan, paintFacets, picture } from './facets.mjs';

/** @import { Paint, Vertex } from './facets.mjs' */

/**
 * @param {[x: number, y: number][]} outline
 * @param {Paint} paint
 */
function jewel(outline, paint) {
  const halo = `<radialGradient id="halo"><stop offset=".3" stop-color="${paint[1]}" stop-opacity=".45"/>
    <stop offset="1" stop-color="${paint[1]}" stop-opacity="0"/></radialGradient>
    <circle r="88" fill="url(#halo)"/>`;
  const ring = outline.map(([x, y]) => /** @type {Vertex} */ ([x, y, 0]));
  return picture(176, 176, halo + paintFacets(fan(ring, [0, 0, 26], paint), paint[2]));
}

export const items = {
  gem: jewel([[-22, -34], [22, -34], [42, -8], [0, 46], [-42, -8]], ['#08786f', '#2fe0b4', '#dcfff2']),
  heart: jewel(
    [[0, -22], [14, -38], [34, -38], [48, -20], [44, 4], [0, 46],
      [-44, 4], [-48, -20], [-34, -38], [-14, -38]],
    ['#a01548', '#ff4f7b', '#ffd3dc'],
  ),
  bolt: jewel(
    [[18, -56], [12, -12], [38, -10], [-18, 56], [-12, 12], [-38, 10]],
    ['#c2601a', '#ffc233', '#fff8d0'],
  ),
  bullet: picture(
    48,
    160,
    `<radialGradient id="halo"><stop stop-color="#4de3ff" stop-opacity=".48"/>
      <stop offset="1" stop-color="#4de3ff" stop-opacity="0"/></radialGradient>
    <ellipse rx="24" ry="80" fill="url(#halo)"/>
    <path d="M0-52 7-36 3 48H-3L-7-36Z" fill="#8ff3ff"/><path d="M0-46 3-34 0 30-3-34Z" fill="#fff"/>`,
  ),
};
