// Runs the `trace` commands of the guides, and then the code that each guide puts after its command.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { transformSync } from 'esbuild';
import { init, World } from 'hitpoly';
import { root } from '../../scripts/lib/run.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { codeBlocks } from './markdown.mjs';

await init();

/** Runs a page's first command in a new folder that has these files, and gives that folder. */
function traceAsIn(page, files) {
  const [command] = codeBlocks(page, 'sh')[0].code.match(/(?<=^npx hitpoly )trace.*/);
  const cwd = folderWith(files);
  execFileSync(process.execPath, [join(root, 'dist/cli.js'), ...command.split(' ')], { cwd, stdio: 'pipe' });
  return cwd;
}

/** Runs code as a CommonJS module that can see `scope`, and gives its exports. */
function run(code, scope) {
  const module = { exports: {} };
  const compiled = transformSync(code, { loader: 'ts', format: 'cjs' }).code;
  new Function('module', ...Object.keys(scope), compiled)(module, ...Object.values(scope));
  return module.exports;
}

test('Outlines: the traced rock lies where its picture would be drawn', () => {
  const picture = copyOf('www/sprites/solid/pebble.png');
  const folder = traceAsIn('docs/outlines.md', { 'images/rock.png': picture });
  const [world, require] = [new World(), createRequire(join(folder, 'game.js'))];
  run(codeBlocks('docs/outlines.md')[0].code, { world, require });
  const [width, height] = require('./shapes.js').shapes.rock.size;
  assert.equal(world.queryPoint(100 + width / 2, 40 + height / 2).length, 1);
  assert.equal(world.queryPoint(101, 41).length, 0);
});

const CAVE = `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
    <image source="rock.png" width="32" height="16"/>
    <tile id="1" type="Ice"/>
  </tileset>
  <layer name="Ground" width="3" height="1"><data encoding="csv">1,0,2</data></layer>
  <objectgroup name="Objects">
    <object id="7" name="lava" type="Hazard" x="16" y="8" width="16" height="8">
      <properties><property name="sensor" type="bool" value="true"/></properties>
    </object>
    <object id="8" name="start" x="4" y="-20"><point/></object>
  </objectgroup>
</map>`;

test('Levels: a map gives the items shown, and the code builds a level from them', () => {
  const folder = traceAsIn('docs/levels.md', { 'cave.tmx': CAVE });
  const file = run(readFileSync(join(folder, 'levels.ts'), 'utf8'), {});
  const shown = JSON.parse(`{${codeBlocks('docs/levels.md', 'json')[0].code}}`);
  assert.deepEqual(file.levels.cave.slice(0, 2), shown.levels.cave);

  const [addItems, lookUpTile] = codeBlocks('docs/levels.md').map(({ code }) => code);
  const world = new World({ hero: { type: 'circle', radius: 4 } });
  run(addItems, { world, hero: world.hero, require: () => file });
  assert.deepEqual([world.size, world.hero.x, world.hero.y], [3, 4, -20]);
  const ground = world.hero.walk(0, 50).floor;
  const isIce = (column) => run(`${lookUpTile}export { isIce };`, { ground, column, row: 0 }).isIce;
  assert.deepEqual([0, 1, 2].map(isIce), [false, false, true]);
});
