// The chart of docs/performance.md: how many times as fast as the fastest rival, on a log scale.

const ENGINE_STYLES = {
  node: ['Node (V8)', '#2563eb'],
  jsc: ['JavaScriptCore', '#0d9488'],
  nojit: ['JavaScriptCore, no JIT', '#d97706'],
};
const [WIDTH, LEFT, TOP, BAR] = [720, 110, 64, 13];
const TICKS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50];

const xOf = (/** @type {number} */ ratio) => Math.round(LEFT + 70 * Math.log(Math.max(1, ratio / TICKS[0])));

/**
 * @param {number} x
 * @param {number} y
 * @param {string} words
 */
const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;

/** @param {{ engine: string, scene: string, ratio: number }[]} bars */
export function drawChart(bars) {
  const scenes = [...new Set(bars.map((bar) => bar.scene))];
  const bottom = TOP + scenes.length * 4 * BAR;
  const marks = [text(16, 24, 'hitpoly, in times the speed of the fastest rival', 'font-weight="bold"')];
  for (const tick of TICKS) {
    marks.push(
      `<path d="M${xOf(tick)} ${TOP - 6}V${bottom}" stroke="${tick === 1 ? '#334155' : '#e2e8f0'}"/>`,
    );
    marks.push(text(xOf(tick), bottom + 16, `${tick}×`, 'text-anchor="middle"'));
  }
  scenes.forEach((scene, row) => marks.push(text(16, TOP + (row * 4 + 1.7) * BAR, scene)));
  Object.entries(ENGINE_STYLES).forEach(([engine, [label, colour]], line) => {
    marks.push(text(LEFT + 150 * line, 46, `■ ${label}`, `fill="${colour}"`));
    for (const { scene, ratio } of bars.filter((bar) => bar.engine === engine)) {
      const y = TOP + (scenes.indexOf(scene) * 4 + line) * BAR;
      marks.push(`<path d="M${xOf(1)} ${y}H${xOf(ratio)}v${BAR - 2}H${xOf(1)}z" fill="${colour}"/>`);
      marks.push(
        text(Math.max(xOf(ratio), xOf(1)) + 5, y + 10, `${Number(ratio.toPrecision(2))}×`, 'font-size="11"'),
      );
    }
  });
  const size = `width="${WIDTH}" height="${bottom + 28}"`;
  const opening = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">`;
  return `${[opening, `<rect ${size} fill="#fff"/>`, ...marks, '</svg>'].join('\n')}\n`;
}
