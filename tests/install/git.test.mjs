// The package from a git URL. No build output is committed, so npm has to build it.

import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { npmCommand } from '../../scripts/lib/npm.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { targetFolder } from '../../scripts/toolchain.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { install, runIn } from './consumer.mjs';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());

/** A repository of the files as they are now, committed or not. */
async function snapshot() {
  const listing = await runIn(root, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const paths = listing.split('\0').filter((path) => path !== '' && existsSync(join(root, path)));
  const folder = folderWith(Object.fromEntries(paths.map((path) => [path, copyOf(path)])));
  const identity = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
  for (const command of [['init'], ['add', '.'], ['commit', '--message', 'Snapshot']]) {
    await runIn(folder, 'git', [...identity.flatMap((setting) => ['-c', setting]), ...command]);
  }
  return folder;
}

/**
 * A copy of what cargo has just compiled from these same sources. It is dated after npm's clone, so that
 * cargo compiles again only if the clone lacks a source file.
 */
function compiledCrates() {
  const folder = folderWith();
  for (const name of ['game', 'core', 'tools']) {
    cpSync(targetFolder(name), join(folder, name), { recursive: true });
  }
  const inAnHour = new Date(Date.now() + 3_600_000);
  for (const path of filesIn(folder)) utimesSync(join(folder, path), inAnHour, inAnHour);
  return folder;
}

const skip = !existsSync(join(root, '.git')) && 'not a git checkout';

test('it has the very files of the tarball, whose uses are tested', { skip }, async () => {
  const url = `git+${pathToFileURL(await snapshot())}`;
  const installed = join(await install(url, { CARGO_TARGET_DIR: compiledCrates() }), 'node_modules/hitpoly');

  const listing = await runIn(root, ...npmCommand(['pack', '--ignore-scripts', '--dry-run', '--json']));
  const packed = JSON.parse(listing)[0].files.map(({ path }) => join(path));
  assert.deepEqual(filesIn(installed).sort(), packed.sort());
  const differs = (path) => !readFileSync(join(installed, path)).equals(readFileSync(join(root, path)));
  assert.deepEqual(packed.filter(differs), []);
});
