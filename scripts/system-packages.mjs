// Finds or installs what the tests and the benchmark run in: Chromium, a Chinese font and JavaScriptCore.

import { existsSync } from 'node:fs';
import { dirname, delimiter } from 'node:path';
import { BuildError, findProgram, output, run, say } from './lib/run.mjs';

const MAC_JSC = '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc';

/** The browser for the tests: `CHROMIUM`, or else the first one installed. */
export function findChromium() {
  return (
    process.env.CHROMIUM ??
    findProgram(
      // It has no browser window to set up, so the tests take half the time.
      'chromium-headless-shell',
      'chromium',
      'chromium-browser',
      'google-chrome',
      'google-chrome-stable',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      `${process.env.ProgramFiles}/Google/Chrome/Application/chrome.exe`,
      `${process.env['ProgramFiles(x86)']}/Microsoft/Edge/Application/msedge.exe`,
    )
  );
}

/**
 * Installs with the system's package manager. Each list holds alternatives, tried in turn.
 * @param {string} what
 * @param {{ apt: string[], dnf: string[], pacman: string[], brew?: string[] }} names
 */
async function install(what, names) {
  /** @param {string[]} command */
  const asRoot = (...command) =>
    process.getuid?.() === 0 ? run(command[0], command.slice(1)) : run('sudo', command);
  /** @type {(() => Promise<void>)[]} */
  let attempts = [];
  say(`Installing ${what}`);
  if (findProgram('apt-get')) {
    // One unreachable source fails the update, though the others may well have the package.
    await asRoot('apt-get', 'update', '-qq').catch(() => {});
    const apt = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', 'install', '-y', '-qq'];
    attempts = names.apt.map((name) => () => asRoot(...apt, '--no-install-recommends', ...name.split(' ')));
  } else if (findProgram('dnf')) {
    attempts = names.dnf.map((name) => () => asRoot('dnf', 'install', '-y', ...name.split(' ')));
  } else if (findProgram('pacman')) {
    attempts = names.pacman.map((name) => () => asRoot('pacman', '-S', '--needed', '--noconfirm', name));
  } else if (findProgram('brew')) {
    attempts = (names.brew ?? []).map((name) => () => run('brew', ['install', ...name.split(' ')]));
  }
  for (const attempt of attempts) {
    if (await attempt().then(() => true, () => false)) return;
  }
  throw new BuildError(`Could not install ${what}. Install it yourself, and run this again.`);
}

export async function ensureChromium() {
  if (!findChromium()) {
    await install('Chromium for the browser tests (or set CHROMIUM to a browser of that family)', {
      apt: ['chromium-headless-shell', 'chromium chromium-driver', 'chromium-browser'],
      dnf: ['chromium chromedriver'],
      pacman: ['chromium'],
      brew: ['--cask google-chrome'],
    });
  }
  // macOS and Windows have Chinese fonts of their own.
  if (process.platform === 'linux' && !output('fc-list', [':lang=zh'])) {
    await install('a Chinese font for the browser tests', {
      apt: ['fontconfig fonts-noto-cjk'],
      dnf: ['fontconfig google-noto-sans-cjk-fonts'],
      pacman: ['noto-fonts-cjk'],
    });
  }
}

/** Leaves `jsc`, the engine of iOS, on PATH. */
export async function ensureJavaScriptCore() {
  if (findProgram('jsc')) return;
  if (existsSync(MAC_JSC)) {
    process.env.PATH += delimiter + dirname(MAC_JSC);
    return;
  }
  await install('JavaScriptCore (jsc) for the benchmark', {
    apt: ['libjavascriptcoregtk-4.0-bin', 'libjavascriptcoregtk-bin'],
    dnf: ['javascriptcoregtk4.1-devel'],
    pacman: ['webkit2gtk-4.1'],
  });
}
