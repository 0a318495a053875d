// Where `build.sh` and the npm scripts start. It imports no package, since it may have to install them first.

import { compileTools } from './lib/cargo.mjs';
import { ensurePackages } from './lib/npm.mjs';
import { BuildError, root } from './lib/run.mjs';

try {
  if (parseInt(process.versions.node) < 20) {
    throw new BuildError('hitpoly needs Node.js 20 or later to build: https://nodejs.org');
  }
  const words = process.argv.slice(2);
  // Cargo needs no npm package, so it starts at once. The build reports a failure when it asks for the
  // result.
  if (words.length === 0) compileTools().catch(() => {});
  // npm runs `prepare` straight after an install of its own.
  const justInstalled = process.env.npm_lifecycle_event === 'prepare';
  await ensurePackages(root, "the build's npm packages", { proof: 'esbuild', justInstalled });
  const { runCommand } = await import('./commands.mjs');
  await runCommand(words);
} catch (error) {
  console.error(error instanceof BuildError ? `\n${error.message}` : error);
  process.exitCode = 1;
}
