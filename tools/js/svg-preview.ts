import type { Outline } from 'hitpoly:bindings';
import type { Preview } from './reading';

/** The viewer draws the art. As an image, it can run no script and load nothing. */
export function svgPreview({ parts, size = [0, 0] }: Outline, art: string): Preview {
  const rings = parts.flatMap(({ points, holes }) => [points, ...holes]);
  const corners = [[0, 0], size, ...rings.flat()];
  const [left, top] = [0, 1].map((axis) => corners.reduce((least, at) => Math.min(least, at[axis]), 0));
  const [right, bottom] = [0, 1].map((axis) => corners.reduce((most, at) => Math.max(most, at[axis]), 0));
  const pixel = Math.max(right - left, bottom - top) / 640;
  const view = [left - 12 * pixel, top - 12 * pixel, right - left + 24 * pixel, bottom - top + 24 * pixel];
  const page = `width="${size[0]}" height="${size[1]}"`;
  // The text has been decoded, so an encoding that it declares is no longer true.
  const source = encodeURIComponent(art.replace(/^\s*<\?xml.*?\?>/s, ''));
  const content = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${view.join(' ')}"
 width="${Math.round(view[2] / pixel)}" height="${Math.round(view[3] / pixel)}" style="background:#b0b4bc">
<rect ${page} fill="#fff"/>
<image ${page} href="data:image/svg+xml,${source}"/>
<path d="${rings.map((ring) => `M${ring.join(' ')}Z`).join('')}"
 fill="#ff0080" fill-opacity="0.16" fill-rule="evenodd" stroke="#ff0080" stroke-width="${1.8 * pixel}"/>
<path d="${rings
    .flat()
    .map((point) => `M${point}h0`)
    .join('')}"
 stroke="#14143c" stroke-linecap="round" stroke-width="${4.4 * pixel}"/>
</svg>
`;
  return { ending: 'svg', content };
}
