import assert from 'node:assert/strict';
import { test } from 'node:test';
import { refuses, tools } from './support/tools.mjs';

const POINTS = [
  [42, 8],
  [60, 30],
  [50, 70],
  [-2.5, 50],
];
const parsePoints = (text) => tools.parsePoints(text, { onWarning() {} });
const lines = (write, between = '\n') => POINTS.map(([x, y], i) => write(x, y, i + 1)).join(between);
const PLAIN = lines((x, y) => `${x}, ${y}`);

const READABLE = {
  'x:42, y:8': lines((x, y) => `x:${x}, y:${y}`),
  'x:42,y:8 with no space': lines((x, y) => `x:${x},y:${y}`),
  'Y before X': lines((x, y) => `Y = ${y} X = ${x}`),
  'x and y on lines of their own': lines((x, y) => `X: ${x} px\nY: ${y} px\n`),
  '42,8': lines((x, y) => `${x},${y}`),
  '42 8': lines((x, y) => `${x} ${y}`),
  '42;8': lines((x, y) => `${x};${y}`),
  tabs: lines((x, y) => `${x}\t${y}\t`),
  'quoted CSV': lines((x, y) => `"${x}","${y}"`),
  'trailing commas': lines((x, y) => `${x}, ${y},`),
  brackets: lines((x, y) => `(${x}, ${y})`),
  'brackets on one line': lines((x, y) => `(${x},${y})`, ', '),
  "SVG's points": lines((x, y) => `${x},${y}`, ' '),
  'semicolons between points': lines((x, y) => `${x},${y}`, '; '),
  'one flat line': POINTS.flat().join(', '),
  'one flat line with no spaces': POINTS.flat().join(),
  JSON: JSON.stringify(POINTS),
  'indented JSON': JSON.stringify(
    POINTS.map(([x, y]) => ({ y, x })),
    null,
    2,
  ),
  'flat JSON': JSON.stringify(POINTS.flat()),
  'a shape': JSON.stringify({ type: 'polygon', size: [99, 75], points: POINTS }),
  'a named list': JSON.stringify({ hero: POINTS }),
  'a JS statement': `// v2\nlet a2 = [\n${lines((x, y, n) => `  { x: ${x}, y: ${y} }, /* ${n} */`)}\n];`,
  'a TypeScript statement': `export const hero: number[][] = ${JSON.stringify(POINTS)} as const;`,
  'a module': `module.exports = { 'points': ${JSON.stringify(POINTS)} };`,
  'constructor calls': `[${lines((x, y) => `new Phaser.Geom.Point(${x}, ${y})`, ', ')}]`,
  'function calls': `[${lines((x, y) => `cc.v2(${x}, ${y})`, ', ')}]`,
  'Python tuples': `hero = [${lines((x, y) => `(${x}, ${y})`, ', ')}]`,
  'the inside of a list': lines((x, y) => `[${x}, ${y}],`),
  'full-width marks': lines((x, y) => `（${x}，${y}）`, '；'),
  'full-width labels': lines((x, y) => `x：${x}，y：${y}；`),
  'full-width digits': PLAIN.replace(/[!-~]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
  'a true minus sign and odd spaces': PLAIN.replace('-', '−').replaceAll(' ', '\u00a0\u3000'),
  'a header': `x,y\n${PLAIN}`,
  'a header with units': `X [px]\tY [px]\n${lines((x, y) => `${x}\t${y}`)}`,
  'a header with y first': `y,x\n${lines((x, y) => `${y},${x}`)}`,
  'a header with more columns': `序号,名称,X坐标,Y坐标\n${lines((x, y, n) => `${n * 7},点 ${n},${x},${y}`)}`,
  'a Markdown table': `| x | y |\n|---|---|\n${lines((x, y) => `| ${x} | ${y} |`)}`,
  'a title': `Hero outline, version 2 (96 x 128)\n\nx y\n${lines((x, y) => `${x} ${y}`)}`,
  'a title with a date': `2024-01-05 主角轮廓\n${PLAIN}`,
  'a title above a literal': `Hero outline\n${JSON.stringify(POINTS)}`,
  'numbered lines': lines((x, y, n) => `${n}. ${x}, ${y}`),
  'a column that counts up': lines((x, y, n) => `${n}\t${x}\t${y}`),
  'named points': lines((x, y, n) => `点${n}：（${x}，${y}）`),
  'a BOM, CRLF and blank lines': `\ufeff\r\n${PLAIN.replaceAll('\n', '\r\n\r\n')}\r\n,\r\n`,
  'old Mac line ends': PLAIN.replaceAll('\n', '\r'),
  exponents: lines((x, y) => `${x.toExponential()} +${y}`),
};

for (const [form, text] of Object.entries(READABLE)) {
  test(`parsePoints reads ${form}`, () =>
    assert.deepEqual(parsePoints(text), { type: 'polygon', points: POINTS }));
}

test('a shape keeps its holes', () => {
  const shape = {
    type: 'polygon',
    points: [
      [0, 0],
      [9, 0],
      [0, 9],
    ],
    holes: [
      [
        [1, 1],
        [3, 1],
        [1, 3],
      ],
    ],
  };
  assert.deepEqual(parsePoints(JSON.stringify(shape)), shape);
});

test('a comma that could be a decimal mark is never guessed at', () => {
  for (const text of [
    '42,5 8,5\n60,5 30,5\n50,5 70,5',
    '42,5;8,5\n60;30\n50;70',
    '42\t8\n60,5\t30\n50\t70',
    '42 8,5\n60 30,5\n50 70,5',
    '1 8,5\n2 30,5\n3 70,5',
    '42,5,8,5\n60,5,30,5\n50,5,70,5',
    '"42,5","8,5"\n"60,5","30,5"\n"50,5","70,5"',
    'x,y\n42,5,8\n60,30\n50,70',
    'x;y\n42,5;8\n1.060;30\n50;70',
    'x\ty\n1,042\t8\n60\t30\n50\t70',
    'x:42,5 y:8\nx:60 y:30\nx:50 y:70',
    '42,5 8,5; 60,5 30,5; 50,5 70,5',
    '(42,5; 8,5) (60,5; 30,5) (50,5; 70,5)',
    '[[42,5, 8,5], [60, 30], [50, 70]]',
    '[{x: 42,5, y: 8}, {x: 60, y: 30}, {x: 50, y: 70}]',
    '1,042,8\n60,30\n50,70',
  ]) {
    refuses(() => parsePoints(text), 'INVALID_FILE', /^Line \d, ".*decimal mark/);
  }
});

test("under a header with semicolons or tabs, a spreadsheet's comma is a decimal mark", () => {
  const points = [
    [42.05, 8],
    [60.5, 30],
    [50, 70.25],
    [-0.5, 50],
  ];
  for (const text of [
    'x;y\n42,05;8\n60,5;30\n50;70,25\n-0,5;50',
    'id;y;x\n1;8;42,05\n2;30;60,500\n3;70,25;50\n4;50;-0,5',
    '"x";"y"\r\n"42,05";"8"\r\n"60,5";"30"\r\n"50";"70,25"\r\n"-0,5";"50"\r\n',
    'x\ty\n42,05\t8\n60,5\t30\n50\t70,25\n-0,5\t50',
  ]) {
    assert.deepEqual(parsePoints(text).points, points);
  }
});

test('points that cross come with the error, to be mended', () => {
  const points = [
    [0, 0],
    [10, 10],
    [10, 0],
    [0, 10],
  ];
  assert.throws(() => parsePoints(points.join('\n')), {
    code: 'INVALID_SHAPE',
    shape: { type: 'polygon', points },
  });
});

test('a line that cannot be read is named, never skipped', () => {
  for (const [text, message] of [
    [`${PLAIN}\n17`, /Line 5, "17"/],
    [`4o, 8\n${PLAIN}`, /Line 1, "4o, 8"/],
    [`NaN, 8\n${PLAIN}`, /Line 1/],
    [`x,y\ninf,8\n${PLAIN}`, /Line 2/],
    [`#DIV/0!,8\n${PLAIN}`, /Line 1/],
    [`${PLAIN}\n#N/A,8`, /Line 5/],
    [`${PLAIN}\n(2.5),8`, /Line 5/],
    [`id,x\n${PLAIN}`, /without both x and y/],
    [`id,x,y\n${lines((x, y, n) => `${n},${x},${y}`)}\n合计,149.5,158`, /Line 6.*total/],
    [`${PLAIN}\nenemy\n${PLAIN}`, /Line 5, "enemy"/],
    [`size: 96, 128\n${PLAIN}`, /could be a title or a point/],
    [`${PLAIN}\n1.2.3, 4`, /Line 5/],
    [`${PLAIN}\n- 3, 4`, /Line 5/],
    [`${PLAIN}\n(1, 2`, /bracket/],
    ['x:1, y:2\nx:5\nx:3, y:9\nx:0, y:7', /Line 3/],
    ['x:1, y:2\nx:5, y:1\nx:3, y:9\nx:0', /Line 4/],
    ['0 0 4 4\n9 0 4 4\n9 9 4 4', /Line 1/],
    ['[1, 2, 3, 4, 5, 6, 7]', /odd count/],
    [JSON.stringify({ a: POINTS, b: POINTS }), /one list/],
    [JSON.stringify({ type: 'polyline', points: POINTS }), /not a polygon/],
    ['['.repeat(100_000), /too deep/],
    ['', /3 points or more/],
    ['1, 2\n3, 4', /has 2/],
  ]) {
    refuses(() => parsePoints(text), 'INVALID_FILE', message);
  }
});

test('JSON that is cut short anywhere is refused', () => {
  for (const text of [READABLE.JSON, READABLE['indented JSON'], READABLE['flat JSON'], READABLE['a shape']]) {
    for (let end = 0; end < text.length; end++)
      refuses(() => parsePoints(text.slice(0, end)), 'INVALID_FILE');
  }
});

test('points that make no polygon are refused as World would', () => {
  refuses(() => parsePoints('0,0\n10,10\n10,0\n0,10'), 'INVALID_SHAPE', /crosses itself.*\(5, 5\)/);
  refuses(() => parsePoints('0,0\n1,1\n2,2'), 'INVALID_SHAPE', /no area/);
  refuses(() => parsePoints('0,0\n1e10,1\n2,2'), 'LIMIT');
  refuses(() => parsePoints(POINTS), 'INVALID_ARGUMENT', /text is an array/);
});

test('a title with numbers in it is mentioned', () => {
  const warnings = [];
  tools.parsePoints(READABLE['a title with a date'], { onWarning: (message) => warnings.push(message) });
  assert.deepEqual(warnings, ['Line 1, "2024-01-05 主角轮廓", is taken as a title.']);
});

test('a CSV cell in quotes may hold commas', () => {
  const csv = (header, row) => `${header}\n${lines(row, '\n')}`;
  for (const text of [
    csv('name,x,y', (x, y) => `"hero, left",${x},${y}`),
    csv('"x","y","note, if any"', (x, y) => `"${x}","${y}","it's 3,4 ""or so"", see http://a #b"`),
    csv('note,x,y', (x, y) => `"see http://a, 7",${x},${y}`),
    csv('', (x, y) => `"hero, left",${x},${y}`),
    csv('"x,y"', (x, y) => `"${x},${y}"`),
    csv('x,y', (x, y) => `"${x},${y}"`),
    csv('name,"x,y"', (x, y) => `a,"${x},${y}"`),
  ]) {
    assert.deepEqual(tools.parsePoints(text).points, POINTS, text);
  }
  assert.deepEqual(
    tools.parsePoints('x,y\n"0,5",0\n"9,25","0,5"\n0,9').points.flat(),
    [0.5, 0, 9.25, 0.5, 0, 9],
  );
  refuses(() => tools.parsePoints('x,y\n"1,042",0\n9,0\n0,9'), 'INVALID_FILE', /Line 2/);
});
