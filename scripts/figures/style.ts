// The look of the figures. Each has an opaque background of its own, light or dark as the reader's system
// is, so it can be read on a page of any colour.

/** Each colour means the same in every figure: [in light, in dark]. */
const COLOURS = {
  ink: ['#1f2437', '#e8edff'],
  solid: ['#626c88', '#9aa6c8'],
  mover: ['#1668dc', '#62adff'],
  hit: ['#d92644', '#ff6b84'],
  free: ['#12814f', '#48d597'],
  answer: ['#b35c00', '#ffc857'],
  light: ['#e5a800', '#ffd970'],
  paper: ['#f7f8fc', '#141a2e'],
  rule: ['#d8dcea', '#303a5c'],
} as const;

export type Colour = keyof typeof COLOURS;

/** How a path is painted, in its colour. */
const PAINTS = {
  body: 'fill: currentColor; fill-opacity: .22; stroke: currentColor',
  wash: 'fill: currentColor; fill-opacity: .25',
  full: 'fill: currentColor',
  line: 'stroke: currentColor; stroke-width: 2',
  thin: 'stroke: currentColor; stroke-width: 1',
  dashed: 'stroke: currentColor; stroke-width: 1.2; stroke-dasharray: 4 4',
} as const;

export type Paint = keyof typeof PAINTS;

const theme = (index: 0 | 1) =>
  Object.entries(COLOURS)
    .map(([name, values]) => `.${name} { color: ${values[index]} }`)
    .join(' ');

export const STYLE_SHEET = [
  'path, circle { fill: none; fill-rule: evenodd; stroke-width: 1.5 }',
  'path { stroke-linejoin: round; stroke-linecap: round }',
  "text { fill: currentColor; font: 14px 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', Arial, sans-serif }",
  ".code { font: 13px Menlo, Consolas, 'DejaVu Sans Mono', monospace }",
  '.large { font-size: 17px; font-weight: 600 }',
  ...Object.entries(PAINTS).map(([name, rules]) => `.${name} { ${rules} }`),
  theme(0),
  `@media (prefers-color-scheme: dark) { ${theme(1)} }`,
].join('\n');
