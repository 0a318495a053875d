// Runs every file of editor/ and site/ in this process, so that they share one browser and its warm pages.
// One file also runs alone: node --test tests/browser/site/game.mjs

import { readdirSync } from 'node:fs';
import { test } from 'node:test';

async function importAll() {
  for (const folder of ['editor', 'site']) {
    for (const name of readdirSync(new URL(folder, import.meta.url))) await import(`./${folder}/${name}`);
  }
}

// Node ends the run when no test is waiting, so this one stays open until the others are known.
const imported = importAll();
test('every file of tests loads', () => imported);
