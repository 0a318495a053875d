// Other people's atlases, bodies and maps.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { dataPath, needsData, readDataJson } from '../support/data.mjs';
import { solidity } from './support/levels.mjs';
import { areaOf, assertFollows, box, contains, maskOf, partsOf, sorted } from './support/measure.mjs';
import { picture } from './support/pictures.mjs';
import { tools, workspace } from './support/tools.mjs';

const bytes = (name) => readFileSync(dataPath('formats', name));
const beside = (name) => ({ open: (path) => bytes(join(dirname(name), path)), onWarning() {} });
const atlas = (name) => tools.fromAtlas(bytes(name), { ...beside(name), name });
const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);

/** `source` gives the place in the sheet of a pixel of the trimmed, upright sprite. */
function assertFrame(shape, sheet, [left, top, width, height], source, label) {
  const sprite = picture(...shape.size, (x, y) => {
    if (x < left || x >= left + width || y < top || y >= top + height) return 0;
    const [u, v] = source(x - left, y - top);
    return sheet.data[4 * (v * sheet.width + u) + 3];
  });
  assertFollows(shape, maskOf(sprite), 1.5, label);
}

test('every sample gives shapes, or is refused with its true cause', needsData, (t) => {
  const files = readdirSync(dataPath('formats'), { recursive: true }).filter((name) =>
    /\.(?!png|md)[a-z]+$/.test(name),
  );
  const { stderr } = workspace(t).run('trace', '-q', ...files.map((name) => dataPath('formats', name)));
  const errors = stderr.match(/^error: .*/gm).filter((line) => !line.includes('is taken by'));
  const isPart = (line) =>
    /(\.(tsx|tsj|tx)|(tile_?set|template-)[^/]*\.json): This is a Tiled tileset/.test(line);
  assert.deepEqual(
    errors
      .filter((line) => !isPart(line))
      .map((line) => line.split(': ').slice(2).join(': '))
      .sort(),
    [
      'Its picture atlas.png: There is no such file or folder.',
      'Its picture tiles.png: There is no such file or folder.',
    ],
  );
});

test("Cocos frames lie where the file's own colour rectangles say", needsData, () => {
  for (const name of ['plist/grossini-aliases', 'plist-untp/v2']) {
    const [shapes, sheet] = [atlas(`${name}.plist`), PNG.sync.read(bytes(`${name}.png`))];
    const entries = [
      ...bytes(`${name}.plist`)
        .toString()
        .matchAll(/<key>([^<]*\.png)<\/key>\s*<dict>(.*?)<\/dict>/gs),
    ];
    assert.ok(entries.length >= 14);
    for (const [, frame, body] of entries) {
      const field = (key) => numbers(new RegExp(`<key>${key}</key>\\s*<string>(.*?)<`).exec(body)[1]);
      const [[x, y, , h], isTurned] = [field('frame'), body.includes('<true/>')];
      assertFrame(
        shapes[frame],
        sheet,
        field('sourceColorRect'),
        (u, v) => (isTurned ? [x + h - 1 - v, y + u] : [x + u, y + v]),
        frame,
      );
    }
  }
});

test('the same art gives the same shapes, however it was packed', needsData, () => {
  // The two pack different frames turned.
  assert.deepEqual(
    atlas('libgdx/flame/legacy/multiplePages/MultipleTrimmedPageAtlasMap.atlas'),
    atlas('libgdx/flame/newFormat/singlePage/SingleTrimmedPageAtlasMap.atlas'),
  );
  const aliased = atlas('plist/grossini-aliases.plist');
  for (const [name, shape] of Object.entries(atlas('plist/grossini.plist'))) {
    assert.deepEqual([aliased[name], aliased[name.slice(9, -4)]], [shape, shape]);
  }
});

test("LayaAir's and Aseprite's frames follow their pixels", needsData, () => {
  for (const [name, prefix, padding] of [
    ['laya/xy-only/comp.atlas', 'atlas/comp/', 0],
    ['laya/2.13/comp.atlas', 'comp/', 0],
    ['aseprite/padded/paladin.json', '', 1],
  ]) {
    const [shapes, sheet] = [atlas(name), PNG.sync.read(bytes(name.replace(/\w+$/, 'png')))];
    const frames = Object.entries(readDataJson('formats', name).frames).filter(
      ([key], i) => i % 4 === 0 && prefix + key in shapes,
    );
    assert.ok(frames.length > 5);
    for (const [key, { frame, spriteSourceSize: trim }] of frames) {
      const rect = [trim.x - padding, trim.y - padding, frame.w, frame.h];
      assertFrame(shapes[prefix + key], sheet, rect, (u, v) => [frame.x + u, frame.y + v], key);
    }
  }
});

test('the two faulty atlases give the shapes that they should', needsData, (t) => {
  const { trace } = workspace(t);
  assert.deepEqual(sorted(trace(dataPath('faults/padded.json')).shapes.a.points), box(0, 0, 4, 4));
  assert.deepEqual(
    trace(dataPath('faults/polygon-packed.json')).shapes.a,
    tools.trace(picture(57, 57, (x, y) => x + y < 56)),
  );
});

test("PhysicsEditor's bodies are their pieces, in one part", needsData, () => {
  const shapes = tools.fromPhysicsEditor(bytes('physicseditor/shapesdef.json'), { onWarning() {} });
  for (const [name, fixtures] of Object.entries(readDataJson('formats/physicseditor/shapesdef.json')).filter(
    ([, all]) => all.length > 0,
  )) {
    const pieces = fixtures.map(({ shape }) => ({
      points: shape.flatMap((x, i) => (i % 2 ? [] : [[x, shape[i + 1]]])),
    }));
    assert.deepEqual([partsOf(shapes[name]).length, areaOf(shapes[name])], [1, areaOf({ parts: pieces })]);
  }
});

test('the android keeps its limbs with strokes', needsData, () => {
  const shape = tools.fromSvg(bytes('svg/android.svg').toString(), { strokes: true });
  assert.ok(
    [
      [14, 50],
      [81, 50],
      [38, 90],
      [57, 90],
      [33, 7],
    ].every((point) => contains(shape, ...point)),
  );
});

test('a map saved as XML and as JSON gives one level, which a World takes', needsData, (t) => {
  const all = readdirSync(dataPath('formats'), { recursive: true });
  let pairs = 0;
  for (const name of all.filter((file) => file.endsWith('.tmx'))) {
    const items = tools.fromTiled(bytes(name), beside(name));
    solidity(t, items);
    const twin = ['tmj', 'json']
      .map((ending) => name.replace(/tmx$/, ending))
      .find((other) => all.includes(other));
    if (!twin) continue;
    const outline = ({ name: own, shape }) => [own, shape.type, shape.cells];
    assert.deepEqual(tools.fromTiled(bytes(twin), beside(twin)).map(outline), items.map(outline), name);
    pairs++;
  }
  assert.ok(pairs > 8);
});

test(
  "LDtk's entities are in the cells that it says, and its walls under the tiles that it drew",
  needsData,
  (t) => {
    const name = 'ldtk/Test_file_for_API_showing_all_features.ldtk';
    const levels = tools.fromLdtk(bytes(name));
    for (const { identifier, layerInstances } of readDataJson('formats', name).levels) {
      for (const {
        __identifier: layer,
        __gridSize: side,
        entityInstances,
        autoLayerTiles,
      } of layerInstances) {
        for (const { iid, __grid: cell } of entityInstances) {
          const { x, y } = levels[identifier].find(({ id }) => id === iid).options;
          assert.deepEqual([Math.floor(x / side), Math.floor(y / side)], cell);
        }
        if (layer !== 'IntGrid_with_rules') continue;
        const isSolid = solidity(
          t,
          levels[identifier].filter((item) => item.name === layer),
        );
        for (const { px } of autoLayerTiles)
          assert.ok(isSolid(px[0] + side / 2, px[1] + side / 2), `${identifier} at ${px}`);
      }
    }
  },
);
