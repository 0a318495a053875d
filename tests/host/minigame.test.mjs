// The shipped files, in the simulated mini-game host.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../scripts/lib/run.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { MAIN_JOB_RESULT, mainJob } from '../support/main-job.mjs';
import { createHost } from '../support/minigame-host.mjs';

const INDEX = copyOf('miniprogram_dist/index.js');
const WASM = copyOf('miniprogram_dist/hitpoly.wasm');
const NPM_PATH = 'miniprogram_npm/hitpoly/hitpoly.wasm';

const gameUsing = (name) => `
  const hitpoly = require('${name}');
  module.exports = { hitpoly, play: (options) => hitpoly.init(options).then(() => (${mainJob})(hitpoly)) };`;

const afterBuildNpm = folderWith({
  'game.js': gameUsing('hitpoly'),
  'miniprogram_npm/hitpoly': copyOf('miniprogram_dist'),
});
const copiedElsewhere = folderWith({
  'game.js': gameUsing('./js/index.js'),
  'js/index.js': INDEX,
  'js/hitpoly.wasm': WASM,
  'js/other.wasm': Buffer.from('\0asm\x01\0\0\0'),
  'js/damaged.wasm': Buffer.from('\0asm\x01\0\0\0\x01\x7f'),
});

describe('the main job runs', () => {
  const variants = {
    'in WeChat': {},
    'in Douyin': { vendor: 'tt' },
    'in Alipay': { vendor: 'my' },
    'in an Alipay that wants a leading slash': { vendor: 'my', leadingSlash: true },
    'in a Huawei quick game': { vendor: 'qg' },
    'where instantiate gives a bare instance': { bareInstance: true },
    "under an engine's fake WebAssembly and window": { fakeEngine: true },
  };
  for (const [name, variant] of Object.entries(variants)) {
    test(name, async () => {
      const host = createHost(afterBuildNpm, variant);
      assert.equal(await host.require('game.js').play(), MAIN_JOB_RESULT);
      assert.equal(host.wasmPaths[0], NPM_PATH);
      assert.deepEqual([host.addedGlobals(), host.logs], [[], []]);
    });
  }

  test('from the brotli file', async () => {
    const host = createHost(afterBuildNpm);
    assert.equal(await host.require('game.js').play({ wasm: `${NPM_PATH}.br` }), MAIN_JOB_RESULT);
    assert.deepEqual(host.wasmPaths, [`${NPM_PATH}.br`]);
  });

  test('from two files copied to hitpoly/, with no path given', async () => {
    const files = { 'hitpoly/index.js': INDEX, 'hitpoly/hitpoly.wasm': WASM };
    const host = createHost(folderWith({ 'game.js': gameUsing('./hitpoly/index.js'), ...files }));
    assert.equal(await host.require('game.js').play(), MAIN_JOB_RESULT);
  });

  for (const wasm of ['js/hitpoly.wasm', './js/hitpoly.wasm', '/js/hitpoly.wasm']) {
    test(`from two files copied elsewhere, given ${wasm}`, async () => {
      assert.equal(await createHost(copiedElsewhere).require('game.js').play({ wasm }), MAIN_JOB_RESULT);
    });
  }

  test("from the ES module, once a game's own bundler has made it CommonJS", async () => {
    const folder = folderWith({ 'game.js': gameUsing('./bundle.js'), 'hitpoly/hitpoly.wasm': WASM });
    const [entryPoints, outfile] = [[join(root, 'dist/hitpoly.mjs')], join(folder, 'bundle.js')];
    buildSync({ entryPoints, outfile, bundle: true, format: 'cjs', logLevel: 'error' });
    assert.equal(await createHost(folder, { fakeEngine: true }).require('game.js').play(), MAIN_JOB_RESULT);
  });

  test('with hitpoly/js, on a host with no wasm', async () => {
    const files = { 'game.js': gameUsing('./plain.js'), 'plain.js': copyOf('dist/js/hitpoly-js.js') };
    const host = createHost(folderWith(files), { hasWasm: false });
    assert.equal(await host.require('game.js').play(), MAIN_JOB_RESULT);
    assert.deepEqual([host.addedGlobals(), host.logs], [[], []]);
  });
});

test('the adapters run after "Build npm"', async () => {
  const outcome = await createHost(afterBuildNpm).run(async () => {
    const { init, World } = require('hitpoly');
    const adapters = ['phaser', 'pixi', 'cocos', 'laya', 'plain'].map((name) => require(`hitpoly/${name}`));
    const { attach, sync } = adapters[4];
    await init();
    const sprite = { x: 50, y: 0, width: 9, height: 9, img: { src: 'images/rock.png' } };
    const world = new World({ hero: [0, 0, 9, 0, 0, 9] });
    attach(world, sprite, { shapes: { 'rock.png': [0, 0, 9, 0, 0, 9] } });
    const before = world.step();
    sprite.x = 1;
    sync(world);
    return `${before} ${world.step()} ${adapters.map((adapter) => typeof adapter.draw)}`;
  });
  assert.equal(outcome, '0 1 function,function,function,function,function');
});

describe('a failed load', () => {
  test('names each path tried and the remedies, and init then works', async () => {
    const game = createHost(copiedElsewhere).require('game.js');
    await assert.rejects(game.play(), (error) => {
      assert.equal(error.code, 'LOAD_FAILED');
      const parts = [`"${NPM_PATH}"`, '"hitpoly/hitpoly.wasm"', 'no such file', '构建 npm', 'hitpoly/js'];
      for (const part of parts) assert.ok(error.message.includes(part), `${part} in ${error.message}`);
      return true;
    });
    assert.throws(() => new game.hitpoly.World(), { code: 'NOT_INITIALIZED' });
    assert.equal(await game.play({ wasm: 'js/hitpoly.wasm' }), MAIN_JOB_RESULT);
  });

  test("passes on the host's reason, and refuses another library's wasm", async () => {
    const game = createHost(copiedElsewhere).require('game.js');
    const damaged = { code: 'LOAD_FAILED', message: /damaged\.wasm" \(invalid wasm file\)/ };
    await assert.rejects(game.play({ wasm: 'js/damaged.wasm' }), damaged);
    await assert.rejects(game.play({ wasm: 'js/other.wasm' }), {
      code: 'LOAD_FAILED',
      message: /other\.wasm/,
    });
    assert.equal(await game.play({ wasm: 'js/hitpoly.wasm' }), MAIN_JOB_RESULT);
  });

  test('points to hitpoly/js where there is no loader', async () => {
    const game = createHost(afterBuildNpm, { hasWasm: false, fakeEngine: true }).require('game.js');
    await assert.rejects(game.play(), { code: 'LOAD_FAILED', message: /WXWebAssembly.*hitpoly\/js/ });
  });

  test('is foreseen for bytes, a URL, ../ and a wrong ending', async () => {
    const host = createHost(copiedElsewhere);
    for (const wasm of [
      new Uint8Array(8),
      'wxfile://usr/a.wasm',
      '../hitpoly.wasm',
      'js/hitpoly',
      '',
      null,
    ]) {
      await assert.rejects(host.require('game.js').play({ wasm }), { code: 'INVALID_ARGUMENT' });
    }
    assert.deepEqual(host.wasmPaths, []);
  });
});

test('calls of init at the same time, or later, load one instance', async () => {
  const host = createHost(afterBuildNpm);
  const { init } = host.require('game.js').hitpoly;
  await Promise.all([init(), init()]);
  await init();
  assert.deepEqual(host.wasmPaths, [NPM_PATH]);
});

describe('memory', () => {
  /** Runs in the host. Colliders from before and after the crowd, and of another world, must still move. */
  async function crowd(count) {
    const { init, World } = require('hitpoly');
    await init();
    const hero = [
      [0, 0],
      [20, 0],
      [10, 5],
      [10, 20],
    ];
    const [world, other] = [new World({ hero }), new World({ hero })];
    const mover = (owner, data) => owner.addRect(-99, 0, 4, 4, { data });
    const movers = [mover(world, 'first'), mover(other, 'other')];
    world.step(0, 0);
    for (let i = 0; i < count; i++) world.addRect(100 + (i % 500) * 40, Math.floor(i / 500) * 40, 24, 24);
    movers.push(mover(world, 'last'));
    const before = world.step(0, 0) + other.step(0, 0);
    for (const collider of movers) collider.moveTo(4, 1);
    world.step(0, 0);
    other.step(0, 0);
    return `${before} then ${world
      .hits()
      .concat(other.hits())
      .map((collider) => collider.data)}`;
  }
  const INITIAL = 8 * 1024 * 1024;

  test('10,000 colliders fit where it cannot grow', async () => {
    const host = createHost(afterBuildNpm, { growth: 'fails' });
    assert.equal(await host.run(crowd, 10_000), '0 then first,last,other');
    assert.equal(host.memoryBytes(), INITIAL);
  });

  for (const growth of ['detaches', 'keeps-old-buffer']) {
    test(`growth is noticed where it ${growth.replaceAll('-', ' ')}`, async () => {
      const host = createHost(afterBuildNpm, { growth });
      assert.equal(await host.run(crowd, 150_000), '0 then first,last,other');
      assert.ok(host.memoryBytes() > INITIAL);
    });
  }

  test('running out where it cannot grow is a LIMIT, and the world goes on', async () => {
    const outcome = await createHost(afterBuildNpm, { growth: 'fails' }).run(async () => {
      const { init, World } = require('hitpoly');
      await init();
      const world = new World({
        hero: [
          [0, 0],
          [20, 0],
          [10, 20],
        ],
      });
      const first = world.addRect(-99, 0, 4, 4);
      try {
        for (;;) world.addRect(100, 100, 24, 24);
      } catch (error) {
        first.moveTo(8, 1);
        return `${error.code || error.message} ${world.step(0, 0)}`;
      }
    });
    assert.equal(outcome, 'LIMIT 1');
  });
});
