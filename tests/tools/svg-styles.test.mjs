// Strokes, CSS and clips, judged by what Chromium draws.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchBrowser } from '../support/browser.mjs';
import { areaOf, box, contains, distanceTo, sorted } from './support/measure.mjs';
import { refuses, tools, workspace } from './support/tools.mjs';

const svg = (body, more = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" ${more}>${body}</svg>`;
const BAR = '<rect x="10" y="20" width="30" height="16"/>';
const bar = (attributes) => BAR.replace('/>', ` ${attributes}/>`);

function read(text, options) {
  const warnings = [];
  return [
    tools.fromSvg(text, { ...options, onWarning: (message) => warnings.push(message) }),
    warnings.join('\n'),
  ];
}

const browser = await launchBrowser();
after(() => browser.close());
const page = await browser.newPage();

async function assertAsDrawn(text, options) {
  const alphas = await page.evaluate(async (source) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
    await image.decode();
    const context = new OffscreenCanvas(100, 100).getContext('2d');
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, 100, 100).data.filter((_, i) => i % 4 === 3)];
  }, text);
  const [shape, warnings] = read(text, options);
  assert.equal(warnings, '', text);
  assert.ok(alphas.filter((alpha) => alpha > 127).length > 50, text);
  alphas.forEach((alpha, i) => {
    const [x, y] = [(i % 100) + 0.5, Math.floor(i / 100) + 0.5];
    assert.ok(
      contains(shape, x, y) === alpha > 127 || distanceTo(shape, x, y) < 0.75,
      `${text} at ${x}, ${y}`,
    );
  });
}

test('CSS transforms, geometry, variables and rems are applied', async () => {
  const transforms = [
    'translate(20px, 1cm) rotate(-0.05turn)',
    'translateX(25%) scaleY(150%)',
    'skewX(20deg) translate3d(4px, 5px, 0)',
    'rotate(0.3rad) scale(1.5, 1.2)',
    'matrix(1, 0.2, 0, 1, 9, 0) skew(10deg, 5deg)',
    'translate(1.5rem)',
  ];
  for (const body of [
    ...transforms.map((transform) => bar(`style="transform: ${transform}"`)),
    bar('transform="translate(50)" style="transform: rotate(90deg); transform-origin: center"'),
    bar('transform="translate(3)" style="scale: 1.5; rotate: 10deg; translate: 9px 2px"'),
    bar('transform="translate(50)" style="transform: none"'),
    `<style>rect { x: 40px; width: 50%; rx: 8px } /* rect { y: 0 } ` +
      `*/ #a { height: 60px !important }</style>${bar('id="a" style="height: 9px"')}`,
    `<circle style="cx: 50px; cy: 40px; r: 2rem"/><path style='d: path("M0 0h20v20z")'/>`,
    `<style><![CDATA[ <!-- @import url(a;b.css); a[b="/*"], rect /* } */ { oops; x: 40px /* ; */; ` +
      `y: 50px ! IMPORTANT } --> ]]></style>${bar('style="y: 0"')}`,
    '<rect x="1rem" y="0.5rem" width="3rem" height="2rem"/>',
    `<style>:root { --w: 60px; --turn: rotate(var(--a, 9deg)); font-size: 10px } ` +
      `rect { width: var(--w); height: 4rem; transform: var(--turn) }</style>${BAR}`,
    `<g style="--shown: none">${bar('style="display: var(--shown)"')}</g><circle cx="70" cy="70" r="9"/>`,
  ]) {
    await assertAsDrawn(svg(body));
  }
});

test('CSS that is not applied is named in a warning', () => {
  for (const [body, css] of [
    [bar('style="clip-path: circle(40%)"'), 'clip-path: circle(40%)'],
    [bar('clip-path="inset(2px)"'), 'clip-path: inset(2px)'],
    [
      bar('style="transform: rotate(9deg); transform-box: fill-box; transform-origin: center"'),
      'transform-box: fill-box',
    ],
    [bar('style="transform: rotateX(9deg)"'), 'transform: rotateX(9deg)'],
    [bar('style="width: calc(50% - 2px)"'), 'width: calc(50% - 2px)'],
    [bar('style="height: var(--gone)"'), 'height: var(--gone)'],
    [bar('style="--a: var(--a) var(--a); x: var(--a)"'), 'x: var(--a)'],
    [bar('rx="2vw"'), 'rx: 2vw'],
    [`<style>@media (min-width: 1px) { rect { display: none } }</style>${BAR}`, '@media (min-width: 1px)'],
    [`<style>rect:nth-child(2) { x: 0 }</style>${BAR}`, 'rect:nth-child(2)'],
    [
      `<defs>${bar('id="a" style="x: var(--x, 10px)"')}</defs><use href="#a" style="--x: 0"/>`,
      'var(--x, 10px)',
    ],
  ]) {
    assert.ok(read(svg(body))[1].includes(`The style "${css}" is not applied`), css);
  }
  const harmless =
    '<style>@keyframes a { to { transform: scale(2) } } rect:nth-child(2) { fill: red }</style>';
  assert.equal(read(svg(harmless + bar('style="transform-box: fill-box; fill: var(--colour)"')))[1], '');
});

test('with strokes, all that is drawn is solid', async () => {
  for (const body of [
    '<path d="M20 20v40h30L70 25" fill="none" stroke="red" stroke-width="12" ' +
      'stroke-linecap="round" stroke-linejoin="round"/>',
    '<path d="M20 70L45 25 70 70" fill="none" stroke="red" stroke-width="8" stroke-linecap="square"/>',
    '<circle cx="50" cy="50" r="30" fill="none" stroke="red" stroke-width="9"/>',
    `<g transform="scale(1.8 1.2) skewX(9)" style="stroke: red; stroke-width: 0.5rem; ` +
      `paint-order: stroke">${BAR}</g>`,
    `<clipPath id="c">${BAR}</clipPath><line x2="60" y2="60" stroke="red" stroke-width="14" ` +
      `clip-path="url(#c)"/>`,
  ]) {
    await assertAsDrawn(svg(body), { strokes: true });
  }
});

test('strokes are mentioned where they add to what is drawn, and only there', (t) => {
  const limb = '<path d="M25 36v30" stroke="red" stroke-width="6"/>';
  assert.match(read(svg(BAR + limb))[1], /Strokes add to what is drawn.*--strokes/);
  for (const body of [
    limb.replace('36v30', '22v9'),
    limb.replace('red', 'transparent'),
    bar('stroke="red" stroke-width="0.2"'),
  ]) {
    assert.equal(read(svg(BAR + body))[1], '');
  }
  refuses(() => read(svg(limb)), 'INVALID_SHAPE', /--strokes/);
  assert.equal(areaOf(workspace(t, { 'a.svg': svg(BAR + limb) }).trace('a.svg', '--strokes').shapes.a), 660);
});

test('a rectangle over the whole page that cannot be seen is left out', () => {
  for (const unseen of [
    'fill="transparent"',
    'fill="#ffffff00"',
    'fill-opacity="0"',
    'opacity="0"',
    'style="fill: rgba(0, 0, 0, 0)"',
  ]) {
    for (const size of ['width="100%" height="100%"', 'x="-1" y="-1" width="102" height="102"']) {
      const [shape, warnings] = read(svg(`<rect ${size} ${unseen}/>${BAR}`));
      assert.deepEqual(sorted(shape.points), box(10, 20, 30, 16));
      assert.match(warnings, /whole page/);
    }
  }
  // A smaller one may well be drawn as the area to hit.
  assert.equal(areaOf(read(svg(bar('fill="transparent"')))[0]), 480);
});

test('long chains of clips are followed, and those that swell are refused', () => {
  const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
  const chain = (count, units = '') =>
    repeat(
      count,
      (i) =>
        `<clipPath id="c${i}" ${units} clip-path="url(#c${i + 1})">` +
        `<rect width="${30 - i / 100}" height="99"/></clipPath>`,
    );
  const user = bar('clip-path="url(#c0)"');
  assert.deepEqual(sorted(read(svg(chain(901) + user.repeat(400)))[0].points), box(10, 20, 11, 16));
  refuses(() => read(svg(chain(1500) + user)), 'INVALID_FILE', /clip paths clip one another/);
  refuses(
    () => read(svg(chain(900, 'clipPathUnits="objectBoundingBox"') + user.repeat(500))),
    'LIMIT',
    /clips/,
  );
  const doubling = repeat(
    40,
    (i) => `<clipPath id="c${i}" clipPathUnits="objectBoundingBox">
    ${`<use href="#r${i}"/>`.repeat(2)}</clipPath>
    <defs><rect id="r${i}" width="1" height="1" clip-path="url(#c${i + 1})"/></defs>`,
  );
  refuses(() => read(svg(doubling + user)), 'LIMIT', /clips/);
});
