// Headless Chromium, and a static server for it to read from.

import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/system-packages.mjs';

export { serve } from '../../tools/cli/serve.mjs';

/** Only a failing test waits this long. A busy machine must not look like one. */
const PATIENCE = 120_000;
/** The pages reach the tests' own servers and nothing else. */
const OFFLINE = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

export function launchBrowser() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium: run ./build.sh test, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...OFFLINE] });
}

/**
 * A blank page in a new context, made with Playwright's `options`.
 * `problems` collects console errors, uncaught exceptions and requests to any origin but that of `url`.
 */
export async function newPage(browser, url, options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE);
  const problems = [];
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) problems.push(`request to ${request.url()}`);
  });
  const page = await context.newPage();
  page.on('console', (message) => {
    const source = message.location().url;
    // A browser with a window asks for an icon even where the page names none.
    if (source.endsWith('/favicon.ico')) return;
    if (message.type() === 'error') problems.push(`${message.text()} (${source})`);
  });
  page.on('pageerror', (error) => problems.push(String(error)));
  return { page, context, problems };
}

/** Opens `url` in a `newPage`. `prepare(page)` runs before it loads. */
export async function openPage(browser, url, { prepare, ...options } = {}) {
  const opened = await newPage(browser, url, options);
  await prepare?.(opened.page);
  await opened.page.goto(url);
  return opened;
}
