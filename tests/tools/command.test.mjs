import assert from 'node:assert/strict';
import { lstatSync, readFileSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { box, maskOf, pointCount, sorted, strayOf } from './support/measure.mjs';
import { UNION, psd, rectangle } from './support/photoshop.mjs';
import { block, disc, picture, toPng } from './support/pictures.mjs';
import { tools, workspace } from './support/tools.mjs';

const require = createRequire(import.meta.url);
const ROCK = toPng(block(32, 32, [4, 6, 16, 8]));
const OLD = '{ "format": "hitpoly", "version": 1, "shapes": {} }';
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="15"/></svg>';

test('the shapes go to standard output, and a line about each to standard error', (t) => {
  const { status, stdout, stderr } = workspace(t, { 'rock.v2.png': ROCK }).run('trace', 'rock.v2.png');
  const { shapes, ...header } = JSON.parse(stdout);
  assert.deepEqual([status, header], [0, { format: 'hitpoly', version: 1 }]);
  assert.deepEqual(sorted(shapes['rock.v2'].points), box(4, 6, 16, 8));
  assert.equal(stderr, 'rock.v2: 4 points, fills 13% of 32 × 32\n');
});

test('--out writes JSON, CommonJS or an ES module, and any name stays a name', async (t) => {
  const { run, path } = workspace(t, { 'art/__proto__.png': ROCK, "art/主角 '1'\u2028.png": ROCK });
  for (const out of ['a.json', 'new/folder/a.js', 'a.cjs', 'a.mjs']) {
    assert.equal(run('trace', 'art', '--out', out).stdout, '');
    const file = out.endsWith('.mjs') ? (await import(pathToFileURL(path(out)))).default : require(path(out));
    assert.deepEqual(Object.keys(file.shapes), ['__proto__', "主角 '1'\u2028"]);
  }
});

test('a folder is searched in order, with progress, and the next run writes the same bytes', (t) => {
  const { run, path } = workspace(t, {
    'b.PNG': ROCK,
    'deep/er/c.svg': SVG,
    'a.psd': psd({ resources: [[2000, 'a', rectangle(UNION, 1, 1, 5, 5)]] }),
    '._b.png': 'left by macOS',
    'LICENSE.txt': 'words',
    'photo.jpg': 'skipped',
  });
  symlinkSync('..', path('deep/loop'));
  const args = ['trace', '.', '--out', 'shapes.json', '--preview', 'previews'];
  const { stderr } = run(...args);
  assert.match(
    stderr,
    /^warning: photo.jpg.*\n\[1\/3\] a: .*\n\[2\/3\] b: .*\n\[3\/3\] c: .*\nWrote 3 shapes to shapes.json.\n$/,
  );
  const first = readFileSync(path('shapes.json'));
  assert.equal(run(...args).stderr, stderr);
  assert.deepEqual(readFileSync(path('shapes.json')), first);
  assert.match(run('trace', '*.png', '--quiet').stdout, /"b":/);
  assert.equal(run('trace', 'b.PNG', '--quiet').stderr, '');
});

test('each flag reaches its option', (t) => {
  const art = picture(
    60,
    60,
    (x, y) =>
      (Math.hypot(x - 25, y - 25) > 6 ? 250 - 6 * Math.hypot(x - 25, y - 25) : 0) +
      (x > 56 && y > 56 ? 255 : 0),
  );
  const { trace } = workspace(t, { 'a.png': toPng(art), 'b.svg': SVG });
  for (const [flags, options] of [
    [['--threshold', '160'], { threshold: 160 }],
    [['--tolerance=3'], { tolerance: 3 }],
    [['--max-points', '20'], { maxPoints: 20 }],
    [['--min-area', '12'], { minArea: 12 }],
    [['--no-holes'], { holes: false }],
  ]) {
    assert.notDeepEqual(tools.trace(art, options), tools.trace(art));
    assert.deepEqual(trace('a.png', ...flags).shapes.a, tools.trace(art, options));
  }
  assert.deepEqual(trace('b.svg', '--tolerance', '2').shapes.b, tools.fromSvg(SVG, { tolerance: 2 }));
  assert.match(trace('b.svg', '--max-points', '5').stderr, /warning: .*--max-points is for pictures/);
});

test('--max-points reports the error reached, which counts what was left out', (t) => {
  const art = { disc: disc(80), far: picture(90, 30, (x, y) => x < 30 || (x > 84 && y < 4)) };
  const { trace } = workspace(t, { 'disc.png': toPng(art.disc), 'far.png': toPng(art.far) });
  for (const [name, cap] of [
    ['disc', 3],
    ['disc', 8],
    ['disc', 12],
    ['far', 4],
  ]) {
    const { shapes, stderr } = trace(`${name}.png`, '--max-points', `${cap}`);
    const [reported, measured] = [
      Number(/error ([\d.]+) px/.exec(stderr)[1]),
      strayOf(shapes[name], maskOf(art[name])),
    ];
    assert.equal(pointCount(shapes[name]), cap);
    assert.ok(measured <= reported && reported <= measured + 1, `${reported} for ${measured}`);
  }
});

test('--preview draws the outline over the art, and stays in its folder', (t) => {
  const layers = ['../../up', 'Rock'].map((name) => ({ name, subpaths: [rectangle(UNION, 1, 1, 5, 5)] }));
  const { trace, path } = workspace(t, {
    'rock.png': ROCK,
    'b.svg': SVG,
    'c.psd': psd({ layers }),
    'd.txt': '0,0\n9,0\n0,9',
  });
  trace('rock.png', 'b.svg', 'c.psd', 'd.txt', '--preview', 'out');
  assert.deepEqual(readdirSync(path('out')).sort(), [
    'Rock-2.preview.png',
    '_._.._up.preview.png',
    'b.preview.svg',
    'd.preview.png',
    'rock.preview.png',
  ]);
  const { width, data } = PNG.sync.read(readFileSync(path('out/rock.preview.png')));
  // Enlarged 20 times, inside a border of 12.
  const colourAt = (x, y) => [...data.subarray(4 * ((12 + 20 * y) * width + 12 + 20 * x))].slice(0, 3);
  assert.deepEqual(
    [width, colourAt(10, 6), colourAt(10, 10), colourAt(1, 1)],
    [664, [255, 0, 128], [40, 135, 20], [255, 255, 255]],
  );
});

test('every bad file is named with its cause, and the old output is left whole', (t) => {
  const causes = {
    'photo.png': [Buffer.from('ffd8ffe000104a464946', 'hex'), /JPEG.*export a PNG/],
    'sticker.webp': ['RIFF\x10\0\0\0WEBPVP8 ', /WebP.*Convert it to a PNG/],
    'anim.gif': ['GIF89a', /GIF/],
    'blank.png': [toPng(picture(4, 4, () => 0)), /empty/],
    'nothing.png': ['', /The file is empty/],
    'text.png': ['hello', /not a PNG/],
    'cut.svg': [SVG.slice(0, 70), /cut short/],
    'program.bin': [Buffer.alloc(40), /not a PNG or another kind of file/],
    'old.json': ['{"format": "hitpoly"}', /shapes file already/],
    'sheet.plist': ['<?xml version="1.0"?><plist/>', /Export it again as JSON/],
    'huge.psd': ['8BPS', /limit is 256 MB/],
  };
  const files = Object.fromEntries(Object.entries(causes).map(([name, [content]]) => [name, content]));
  const { run, path } = workspace(t, { ...files, 'rock.png': ROCK, 'shapes.json': OLD });
  truncateSync(path('huge.psd'), 2 ** 28 + 1);
  const before = readdirSync(path('.'));
  const { status, stdout, stderr } = run(
    'trace',
    'rock.png',
    ...Object.keys(files),
    'gone.png',
    '--out',
    'shapes.json',
  );
  assert.deepEqual([status, stdout, readFileSync(path('shapes.json'), 'utf8')], [1, '', OLD]);
  assert.deepEqual(readdirSync(path('.')), before);
  for (const [name, [, cause]] of Object.entries({ ...causes, 'gone.png': [null, /no such file/] })) {
    assert.match(stderr, new RegExp(`^error: ${name}: .*${cause.source}`, 'm'));
  }
});

test('the output is replaced in one step, through a link too, and never over an input', (t) => {
  const { run, path } = workspace(t, { 'rock.png': ROCK, 'real.json': OLD, 'list.json': '[0,0,9,0,0,9]' });
  symlinkSync('real.json', path('link.json'));
  const { ino } = statSync(path('real.json'));
  assert.equal(run('trace', 'rock.png', '-o', 'link.json').status, 0);
  assert.ok(lstatSync(path('link.json')).isSymbolicLink() && statSync(path('real.json')).ino !== ino);
  assert.match(readFileSync(path('real.json'), 'utf8'), /"rock"/);
  assert.match(run('trace', 'list.json', '-o', './list.json').stderr, /also an input/);
  const { status, stderr } = run('trace', 'rock.png', '-o', 'list.json/a.json');
  assert.equal(status, 1);
  assert.match(stderr, /Could not write list.json\/a.json/);
});

test('control characters in a name do not reach the terminal', (t) => {
  assert.match(workspace(t, { 'a\x1b[2J.png': ROCK }).trace('.').stderr, /^a\\x1b\[2J: 4 points/);
});

test('--help has examples, and --version is that of the package', (t) => {
  const { run } = workspace(t);
  assert.match(run('--help').stdout, /Examples:\n {2}hitpoly trace/);
  assert.equal(run('trace', '-h').stdout, run('--help').stdout);
  assert.equal(run('--version').stdout, `${require('hitpoly/package.json').version}\n`);
});

test('a mistaken command line is explained, with status 2', (t) => {
  const { run } = workspace(t);
  for (const [line, message] of [
    ['a.png', /"a.png" is not a command/],
    ['trace', /needs a file/],
    ['trace a.png --maxPoints 9', /Did you mean --max-points/],
    ['trace a.png --tolerance -1', /--tolerance is "-1"/],
    ['trace a.png --threshold 300', /from 1 to 255/],
    ['trace a.png --grid 96by128', /as in 96x128/],
    ['trace a.png --margin 1', /need --grid/],
    ['trace a.png --out --quiet', /--out needs a value/],
    ['trace --out a.png b.png', /the name of a picture/],
    ['edit --port 70000', /--port is "70000"/],
  ]) {
    const { status, stderr } = run(...line.split(' '));
    assert.equal(status, 2, line);
    assert.match(stderr, message);
  }
});
