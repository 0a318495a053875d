// The package from a git URL. No build output is committed, so npm has to build it.

import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/run.mjs';
import { targetFolder } from '../../scripts/toolchain.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { install, runIn, testUsesOf } from './consumer.mjs';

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

/** Saves compiling them again. A copy, or cargo could later take the snapshot's build for the checkout's. */
function compiledDependencies() {
  const folder = folderWith();
  for (const name of ['game', 'tools']) {
    cpSync(targetFolder(name), join(folder, name), { recursive: true, preserveTimestamps: true });
  }
  return folder;
}

describe('installed from git', { skip: !existsSync(join(root, '.git')) && 'not a git checkout' }, () => {
  let project;
  before(async () => {
    const url = `git+${pathToFileURL(await snapshot())}`;
    project = await install(url, { CARGO_TARGET_DIR: compiledDependencies() });
  });
  testUsesOf(() => project);
});
