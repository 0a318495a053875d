// The licences of the crates in the two wasm files, and of the packages in the tools' JavaScript, which
// must travel with them.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BuildError, output, root } from './lib/run.mjs';
import { WASM_TARGET } from './toolchain.mjs';

/**
 * @typedef {{ name: string, version: string, license: string, authors: string[], manifest_path: string,
 *   repository?: string | null }} Crate
 */

/** The npm packages that the tools, the command and the editor bundle. */
const BUNDLED = ['@exodus/bytes', 'encoding-sniffer', 'json5', 'picomatch'];

/** @param {string[]} args */
function cargo(...args) {
  const printed = output('cargo', args);
  if (printed === undefined) throw new BuildError(`Failed: cargo ${args.join(' ')}`);
  return printed;
}

/** Each linked crate, as "name vVERSION". @param {string[]} flags */
function linkedCrates(...flags) {
  const tree = cargo(
    'tree',
    '--target',
    WASM_TARGET,
    '--edges',
    'normal,no-proc-macro',
    '--prefix',
    'none',
    ...flags,
  );
  return new Set(
    tree
      .split('\n')
      .slice(1)
      .map((line) => line.split(' ', 2).join(' ')),
  );
}

/** Where a crate offers the MIT licence among others, that one is enough. @param {Crate} crate */
function licenceText(crate) {
  const folder = dirname(crate.manifest_path);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)/i.test(file));
  if (files.length === 0) return standardMitText(crate);
  const mit = files.filter((file) => /mit/i.test(file));
  return (mit.length > 0 ? mit : files)
    .map((file) => readFileSync(join(folder, file), 'utf8').trim())
    .join('\n\n');
}

/**
 * For a crate that names the licence in its manifest, and is published without the text.
 * @param {Crate} crate
 */
function standardMitText({ name, license, authors }) {
  if (!license.split(' OR ').includes('MIT') || authors.length === 0) {
    throw new BuildError(`The crate ${name} (${license}) comes with no licence text to ship.`);
  }
  const own = readFileSync(join(root, 'LICENSE'), 'utf8').trim();
  return own.replace(/^Copyright .*/m, () => `Copyright (c) ${authors.join(', ')}`);
}

/** @param {string} name */
function packageSection(name) {
  const manifest_path = join(root, 'node_modules', name, 'package.json');
  const { version, license } = JSON.parse(readFileSync(manifest_path, 'utf8'));
  const heading = `${name} v${version} (${license}), in the tools`;
  const text = licenceText({ name, version, license, authors: [], manifest_path });
  return `${heading}\n${'='.repeat(heading.length)}\n\n${text}\n`;
}

export default async function buildLicenses() {
  const [inGame, inTools] = [linkedCrates(), linkedCrates('-p', 'hitpoly-tools')];
  const metadata = cargo(
    'metadata',
    '--format-version',
    '1',
    '--all-features',
    '--filter-platform',
    WASM_TARGET,
  );
  const sections = /** @type {Crate[]} */ (JSON.parse(metadata).packages).flatMap((crate) => {
    const name = `${crate.name} v${crate.version}`;
    if (crate.name.startsWith('hitpoly') || !(inGame.has(name) || inTools.has(name))) return [];
    const users = [inGame.has(name) && 'hitpoly.wasm', inTools.has(name) && 'the tools'].filter(Boolean);
    const heading = `${name} (${crate.license}), in ${users.join(' and ')}`;
    // The Mozilla Public License asks that users be told where the source is.
    const source = crate.repository ? `Source: ${crate.repository}\n\n` : '';
    return `${heading}\n${'='.repeat(heading.length)}\n\n${source}${licenceText(crate)}\n`;
  });
  sections.push(...BUNDLED.map(packageSection));
  writeFileSync(join(root, 'dist/THIRD-PARTY-LICENSES.txt'), sections.join('\n\n'));
}
