// Headless Chromium, and a static server for it to read from.

import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/system-packages.mjs';

export { serve } from '../../tools/cli/serve.mjs';

export function launchBrowser() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium: run ./build.sh test, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Opens `url` in a new context, made with Playwright's `options`; `prepare(page)` runs before it loads.
 * `problems` collects console errors, uncaught exceptions and requests to other origins, which are blocked.
 */
export async function openPage(browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext(options);
  const problems = [];
  const { origin } = new URL(url);
  await context.route(
    (address) => address.origin !== origin,
    (route) => {
      problems.push(`request to ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(`${message.text()} (${message.location().url})`);
  });
  page.on('pageerror', (error) => problems.push(String(error)));
  await prepare?.(page);
  await page.goto(url);
  return { page, context, problems };
}
