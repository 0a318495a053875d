// `npx hitpoly`: dist/cli.js.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInit } from '../js/engine';
import { serveEditor } from './edit';
import { UsageError, readEditFlags, readTraceFlags, withoutLanguageFlag } from './flags';
import { help } from './help';
import { t } from './language';
import { causeOf, tell, tellAbout } from './report';
import { setUp } from './setup';
import { traceFiles } from './trace';

const FAILED = 1;
const MISUSED = 2;

async function main(all: string[]): Promise<number> {
  const args = withoutLanguageFlag(all);
  const [command, ...rest] = args;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (command === 'help' || flags.includes('--help') || flags.includes('-h')) {
    console.log(help());
  } else if (flags.includes('--version') || flags.includes('-v')) {
    console.log(JSON.parse(await readFile(join(__dirname, '../package.json'), 'utf8')).version);
  } else if (command === 'trace') {
    const request = readTraceFlags(rest);
    await createInit(() => join(__dirname, 'tools/hitpoly-tools.wasm'), readFile)();
    if (!traceFiles(request)) return FAILED;
  } else if (command === 'edit') {
    await serveEditor(join(__dirname, 'www/editor'), readEditFlags(rest));
  } else if (command === 'setup') {
    setUp(rest, join(__dirname, '..'));
  } else if (command === undefined) {
    console.error(help());
    return MISUSED;
  } else {
    throw new UsageError(t('noCommand', { name: command }));
  }
  return 0;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  tellAbout('error', 'stdout', causeOf(error));
  process.exitCode = FAILED;
});

main(process.argv.slice(2)).then(
  (status) => {
    process.exitCode ||= status;
  },
  (error) => {
    // A plain Error has been put into words already.
    const cause = causeOf(error);
    tell(t('error', { cause: cause.key === 'unexpected' ? cause.values.detail : cause }));
    if (error instanceof UsageError) tell(t('seeHelp'));
    process.exitCode = error instanceof UsageError ? MISUSED : FAILED;
  },
);
