import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitpoly } from '../support/library.mjs';
import { areaOf, box, contains, outlineSamples, partsOf, pointCount, sorted } from './support/measure.mjs';
import { disc } from './support/pictures.mjs';
import { corrupt, refuses, seeded, tools } from './support/tools.mjs';

const svg = (body, page = 'width="100" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${page}>${body}</svg>`;

function read(text, options) {
  const warnings = [];
  const shape = tools.fromSvg(text, { ...options, onWarning: (message) => warnings.push(message) });
  return { shape, warnings: warnings.join('\n') };
}

const shapeOf = (body, page) => read(svg(body, page)).shape;
const cornersOf = (body, page) => sorted(shapeOf(body, page).points);
const SQUARE = '<rect x="10" y="20" width="30" height="40"/>';

test("coordinates are the document's pixels, through transforms, the viewBox and units", () => {
  assert.deepEqual(cornersOf(SQUARE), box(10, 20, 30, 40));
  assert.deepEqual(cornersOf(SQUARE, 'viewBox="10 10 80 80"'), box(0, 10, 30, 40));
  assert.deepEqual(cornersOf(SQUARE, 'width="200" height="200" viewBox="0 0 100 100"'), box(20, 40, 60, 80));
  assert.deepEqual(cornersOf(SQUARE, 'width="200" height="100" viewBox="0 0 100 100"'), box(60, 20, 30, 40));
  assert.deepEqual(
    cornersOf(`<g transform="translate(90)"><g transform="rotate(90)">${SQUARE}</g></g>`),
    box(30, 10, 40, 30),
  );
  const { size, points } = shapeOf('<rect width="12pt" height="50%"/>', 'width="1in" height="25.4mm"');
  assert.deepEqual([size, sorted(points)], [[96, 96], box(0, 0, 16, 48)]);
  assert.deepEqual(
    cornersOf('<defs><rect id="a" width="5" height="6"/></defs><use href="#a" x="7"/>'),
    box(7, 0, 5, 6),
  );
  assert.deepEqual(
    sorted(read(`\ufeff\n<?xml version="1.0"?><svg>${SQUARE}</svg>`).shape.points),
    box(10, 20, 30, 40),
  );
});

test('curves and arcs keep within the tolerance', () => {
  for (const body of [
    '<circle cx="50" cy="50" r="40"/>',
    '<path d="M10 50a40 40 0 1 0 80 0A40 40 0 0 0 10 50z"/>',
  ]) {
    const counts = [2, undefined, 0.05].map((tolerance) => {
      const { shape } = read(svg(body), { tolerance });
      for (const [x, y] of outlineSamples(shape))
        assert.ok(Math.abs(Math.hypot(x - 50, y - 50) - 40) <= (tolerance ?? 0.25));
      return pointCount(shape);
    });
    assert.ok(counts[0] < counts[1] && counts[1] < counts[2] && counts[1] <= 40, `${counts}`);
  }
  assert.ok(Math.abs(areaOf(shapeOf('<path d="M0 0Q30 90 60 0z"/>')) - 1800) < 20);
});

test('both fill rules hold, from an attribute or a CSS class, with a fill or without', () => {
  const nested = 'd="M0 0h90v90H0z M30 30h30v30H30z"';
  assert.equal(areaOf(shapeOf(`<path ${nested}/>`)), 8100);
  assert.equal(areaOf(shapeOf(`<path ${nested} fill-rule="evenodd"/>`)), 7200);
  assert.equal(areaOf(shapeOf(`<style>.a { fill-rule: evenodd }</style><path class="a" ${nested}/>`)), 7200);
  assert.equal(areaOf(shapeOf(`<path ${nested} style="fill:none;fill-rule:evenodd"/>`)), 7200);
  assert.equal(areaOf(shapeOf('<path d="M0 0h90v90H0z M30 30v30h30V30z"/>')), 7200);
});

test('a closed path with no fill is an outline; open and hidden ones are not', () => {
  const others =
    '<path d="M0 0L90 5 90 90" fill="none" stroke="red"/><rect width="9" height="9" display="none"/>' +
    '<rect width="9" height="9" visibility="hidden" fill="none"/>';
  for (const outline of [
    'd="M10 20h30v40H10z" stroke="red" stroke-width="8"',
    'd="M10 20h30v40H10z"',
    'd="M10 20h30v40H10V20"',
  ]) {
    assert.deepEqual(cornersOf(`${others}<path fill="none" ${outline}/>`), box(10, 20, 30, 40));
  }
});

test("an icon's unfilled page rectangle counts only when it is alone", () => {
  const border = '<path d="M0 0h100v100H0z" fill="none"/>';
  const { shape, warnings } = read(svg(border + SQUARE));
  assert.deepEqual(sorted(shape.points), box(10, 20, 30, 40));
  assert.match(warnings, /whole page/);
  assert.deepEqual(cornersOf(border), box(0, 0, 100, 100));
});

test('overlaps merge, clips cut, and self-crossings are resolved', () => {
  assert.deepEqual(cornersOf(`${SQUARE}<path d="M30 20v40h40V20z"/>`), box(10, 20, 60, 40));
  const clip = '<clipPath id="c"><rect width="20" height="30"/></clipPath>';
  assert.deepEqual(
    cornersOf(`${clip}<g clip-path="url(#c)" transform="scale(2)">${SQUARE}</g>`),
    box(20, 40, 20, 20),
  );
  const bow = shapeOf('<polygon points="0,0 40,40 40,0 0,40"/>');
  assert.deepEqual([partsOf(bow).length, areaOf(bow)], [2, 800]);
});

test('random scribbles fill what their winding says, and World takes them', () => {
  const world = new hitpoly.World();
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    // A coarse grid of tenths makes many touches, at places that binary cannot hold.
    const points = Array.from({ length: 6 + (seed % 20) }, () =>
      [random(), random()].map((r) => Math.floor(r * 9) * 10.1),
    );
    const rule = seed % 2 ? 'evenodd' : 'nonzero';
    const shape = shapeOf(`<polygon fill-rule="${rule}" points="${points.join(' ')}"/>`);
    world.add(shape);
    for (let i = 0; i < 20; i++) {
      const [x, y] = [random() * 81, random() * 81];
      const winding = points.reduce((sum, [ax, ay], at) => {
        const [bx, by] = points[(at + 1) % points.length];
        return ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)
          ? sum + Math.sign(by - ay)
          : sum;
      }, 0);
      assert.equal(contains(shape, x, y), (seed % 2 ? winding % 2 : winding) !== 0, `seed ${seed}`);
    }
  }
});

test('a drawing outside the viewBox is kept, with a warning', () => {
  const { shape, warnings } = read(svg(SQUARE, 'viewBox="0 0 5 5"'));
  assert.deepEqual(sorted(shape.points), box(10, 20, 30, 40));
  assert.match(warnings, /outside its viewBox/);
  assert.equal(read(svg(SQUARE)).warnings, '');
});

test('what cannot be outlined is mentioned', () => {
  assert.match(
    read(svg(`${SQUARE}<text>Hi</text><image href="a.png"/><mask id="m"/>`)).warnings,
    /Text.*\nPictures.*\nMasks/,
  );
  refuses(
    () => read(svg('<text>Hi</text>')),
    'INVALID_SHAPE',
    /no filled or closed path.*convert it to paths/,
  );
});

test('references to other files add nothing', () => {
  const outside =
    '<image href="other.svg" width="99" height="99"/><use href="other.svg#a"/>' +
    '<style>@import "other.css";</style>';
  assert.deepEqual(cornersOf(outside + SQUARE), box(10, 20, 30, 40));
  refuses(() => read(`<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]>${svg('&e;')}`), 'INVALID_FILE');
});

test('cut-short and corrupted files are refused, or give a valid shape', () => {
  const text = svg(
    `<style>.a{fill:red}</style><g transform="rotate(9)">${SQUARE}` +
      '<path class="a" d="M5 5C90 0 90 90 5 60a9 9 0 0 1 0-20z"/></g>',
  );
  for (let end = 0; end < text.length; end++)
    refuses(() => read(text.slice(0, end)), 'INVALID_FILE', /cut short/);
  refuses(() => shapeOf('<path d="M0 0h9v9L5 ?h-9z"/>'), 'INVALID_FILE', /<path> on line 1/);
  refuses(() => shapeOf('<polygon points="0,0 9,0 9,9 5"/>'), 'INVALID_FILE', /<polygon>/);
  refuses(() => shapeOf(`<g transform="rattoe(9)">${SQUARE}</g>`), 'INVALID_FILE', /damaged "transform"/);
  refuses(() => shapeOf('<circle r="9" cx="1?"/>'), 'INVALID_FILE', /damaged "cx"/);
  refuses(() => shapeOf(SQUARE, 'viewBox="- 0 90 90"'), 'INVALID_FILE', /damaged "viewBox"/);
  refuses(() => read('<html/>'), 'INVALID_FILE', /not <svg>/);
  const world = new hitpoly.World();
  for (let seed = 0; seed < 1000; seed++) {
    try {
      world.add(read(corrupt(Buffer.from(text), seeded(seed), 1).toString('latin1')).shape);
    } catch (error) {
      assert.match(
        `${error.code} ${error.message}`,
        /^INVALID_FILE (The SVG|The <|This is XML)|^INVALID_SHAPE The SVG has no/,
      );
    }
  }
  assert.ok(world.size > 0 && world.size < 1000);
});

test('files that ask for endless work are refused', () => {
  const doubling = (count, level) => Array.from({ length: count }, (_, i) => level(i)).join('');
  const uses = doubling(30, (i) => `<g id="a${i + 1}"><use href="#a${i}"/><use href="#a${i}"/></g>`);
  const entities = doubling(30, (i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`);
  const random = seeded(1);
  refuses(() => shapeOf(`<rect id="a0" width="1" height="1"/>${uses}`), 'LIMIT');
  refuses(() => shapeOf(`${'<g>'.repeat(50_000)}${SQUARE}${'</g>'.repeat(50_000)}`), 'LIMIT');
  refuses(
    () => shapeOf(`<polygon points="${doubling(40_000, () => `${random() * 100} `)}"/>`),
    'LIMIT',
    /crossings/,
  );
  refuses(() => shapeOf('<circle r="1e9"/>'), 'LIMIT', /scale it down/);
  refuses(() => read(`<!DOCTYPE svg [<!ENTITY e0 "ha">${entities}]>${svg('&e30;')}`), 'INVALID_FILE');
  assert.deepEqual(cornersOf(SQUARE), box(10, 20, 30, 40));
});

test('clips and patterns that double at each level are not followed', () => {
  const levels = (tag, units, attribute) =>
    Array.from({ length: 40 }, (_, i) => {
      const child = `<rect width="1" height="1" ${attribute}="url(#${tag}${i + 1})"/>`;
      return `<${tag} id="${tag}${i}" ${units}>${child}${child}</${tag}>`;
    }).join('');
  const definitions =
    levels('clipPath', 'clipPathUnits="objectBoundingBox"', 'clip-path') +
    levels('pattern', 'width="1" height="1"', 'fill');
  const { shape, warnings } = read(
    svg(`${definitions}<g clip-path="url(#clipPath0)" fill="url(#pattern0)">${SQUARE}</g>`),
  );
  assert.deepEqual(sorted(shape.points), box(10, 20, 30, 40));
  assert.match(warnings, /inside a clip path is ignored/);
});

test('a file that exhausts the stack is refused, and the next one is read', () => {
  const chain = Array.from(
    { length: 20_000 },
    (_, i) => `<clipPath id="c${i}" clip-path="url(#c${i + 1})">${SQUARE}</clipPath>`,
  );
  refuses(
    () => shapeOf(`${chain.join('')}<g clip-path="url(#c0)">${SQUARE}</g>`),
    'INVALID_FILE',
    /too complex/,
  );
  assert.deepEqual(cornersOf(SQUARE), box(10, 20, 30, 40));
  assert.equal(tools.trace(disc(8)).type, 'polygon');
});

test('an arc of absurd size is a limit', () => {
  for (const body of [
    `<path d="M5 60a9 9 0 0 1 0${'2'.repeat(53)}-20z"/>`,
    '<path d="M0 0A1e-4 1e9 0 0 1 1e9 0z"/>',
    '<circle r="3e38"/>',
  ]) {
    refuses(() => shapeOf(body), 'LIMIT', /too large/);
  }
});
