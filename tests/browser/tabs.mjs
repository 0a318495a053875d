// One browser and one server for all the tests. A new tab costs more than most tests do, so tabs are reused.

import { join } from 'node:path';
import { after } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { launchBrowser, newPage, serve } from '../support/browser.mjs';
import { Fingers } from './fingers.mjs';

const [browser, server] = await Promise.all([
  launchBrowser(),
  serve(join(root, 'dist/www'), { base: '/some/sub-path/' }),
]);
after(() => Promise.all([browser.close(), server.close()]));

export { browser };
export const SITE_URL = server.url;

/** By their settings. A test that fails before it releases its tab leaves none here. */
const idleTabs = new Map();

/** Lifts any finger, leaves the page for one that runs nothing, and deletes all that it stored. */
async function wipe({ page, context, session, fingers }) {
  if (fingers.held.size > 0) await fingers.cancel();
  for (const other of context.pages()) if (other !== page) await other.close();
  await page.goto(`${SITE_URL}site/icon.svg`);
  const { origin } = new URL(SITE_URL);
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage,indexeddb' });
}

async function newTab(script, options) {
  const tab = await newPage(browser, SITE_URL, options);
  await tab.page.addInitScript(script);
  const session = await tab.context.newCDPSession(tab.page);
  return { ...tab, session, fingers: new Fingers(session) };
}

/**
 * Opens `url` with empty storage and Playwright's `options`. `script` runs first in each of the tab's pages.
 * A tab that `prepare(page)` has changed is not used again. `release()` gives what went wrong in the tab.
 */
export async function openTab(url, script, { prepare, waitUntil, viewport, ...options }) {
  const settings = JSON.stringify([script, options]);
  const idle = prepare ? undefined : idleTabs.get(settings);
  if (idle) idleTabs.delete(settings);
  const tab = idle ?? (await newTab(script, { viewport, ...options }));
  if (idle) await tab.page.setViewportSize(viewport);
  await prepare?.(tab.page);
  await tab.page.goto(url, { waitUntil });

  async function release() {
    if (prepare) await tab.context.close();
    else await wipe(tab).then(() => idleTabs.set(settings, tab));
    return tab.problems.splice(0);
  }
  return { ...tab, release };
}
