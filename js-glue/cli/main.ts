// `npx hitpoly`: dist/cli.js.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInit } from '../tools/engine';
import { serveEditor } from './edit';
import { UsageError, readEditFlags, readTraceFlags } from './flags';
import { HELP } from './help';
import { causeOf, tell } from './report';
import { traceFiles } from './trace';

const FAILED = 1;
const MISUSED = 2;

async function main(args: string[]): Promise<number> {
  const [command, ...rest] = args;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (command === 'help' || flags.includes('--help') || flags.includes('-h')) {
    console.log(HELP);
  } else if (flags.includes('--version') || flags.includes('-v')) {
    console.log(JSON.parse(await readFile(join(__dirname, '../package.json'), 'utf8')).version);
  } else if (command === 'trace') {
    const request = readTraceFlags(rest);
    await createInit(() => join(__dirname, 'tools/hitpoly-tools.wasm'), readFile)();
    if (!traceFiles(request)) return FAILED;
  } else if (command === 'edit') {
    await serveEditor(join(__dirname, 'www/editor'), readEditFlags(rest));
  } else if (command === undefined) {
    console.error(HELP);
    return MISUSED;
  } else {
    throw new UsageError(`"${command}" is not a command. To outline a file, use: hitpoly trace FILE`);
  }
  return 0;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  tell(`error: standard output: ${causeOf(error)}`);
  process.exitCode = FAILED;
});

main(process.argv.slice(2)).then(
  (status) => {
    process.exitCode ||= status;
  },
  (error) => {
    tell(`error: ${causeOf(error)}`);
    if (error instanceof UsageError) tell('hitpoly --help lists the commands and flags.');
    process.exitCode = error instanceof UsageError ? MISUSED : FAILED;
  },
);
