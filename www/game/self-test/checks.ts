// What the self-test checks, and its results as text.
import { hitpoly } from '../library';
import type { Stage } from '../screens/screen';
import type { Text } from '../text';
import * as answers from './answers';
import { CROWD_SIZE, timeCrowd } from './crowd';
import { timeDig } from './dig';
import { HORDE_SIZE, timeHorde } from './horde';
import { timeFrames } from './speed';

/** Put into words each time that it is shown, to follow a change of language. */
type Words = (text: Text) => string;

export interface Check {
  label: Words;
  /** Returns what to show beside the label, or throws what went wrong. */
  run(): Words;
  result?: { passed: boolean; detail: Words };
}

const inMicroseconds = (time: number) => `${time.toFixed(1)} µs`;

export function listChecks({ failures, host }: Stage): Check[] {
  const loaded = (label: Words, failure: string | undefined): Check => ({
    label,
    run() {
      if (failure !== undefined) throw new Error(failure);
      return () => '';
    },
  });
  const quiz = (label: Words, ask: () => string): Check => ({
    label,
    run() {
      const tally = ask();
      return () => tally;
    },
  });
  const speed = (time: typeof timeFrames) => (): Words => {
    const times = time(() => host.now());
    const [ours, plain] = [times.hitpoly, times.plain].map(inMicroseconds);
    return (text) => `hitpoly ${ours} · ${text.plainJs} ${plain}`;
  };
  /** For a job that hitpoly-core.wasm cannot do. A game that ships that file has nothing to mend. */
  const speedWithFullWasm = (time: typeof timeDig) => (): Words => {
    try {
      const microseconds = time(() => host.now());
      return () => inMicroseconds(microseconds);
    } catch (error) {
      if (!(error instanceof hitpoly.HitpolyError && error.code === 'UNSUPPORTED')) throw error;
      return (text) => text.notInCore;
    }
  };
  const loading = [
    loaded((text) => text.pictures, failures.pictures),
    loaded((text) => text.wasm, failures.wasm),
    ...(failures.wasm === undefined ? [] : [loaded((text) => text.jsBuild, failures.js)]),
  ];
  if (failures.js !== undefined) return loading;
  const known = ['concave', 'poses', 'rays', 'contacts', 'bullets', 'errors'] as const;
  return [
    ...loading,
    ...known.map((name) => quiz((text) => text[name], answers[name])),
    quiz((text) => `${text.memory} · ${text.colliders(answers.CROWD)}`, answers.memory),
    { label: (text) => text.frameTime, run: speed(timeFrames) },
    { label: (text) => text.crowdTime(CROWD_SIZE), run: speed(timeCrowd) },
    { label: (text) => text.hordeTime(HORDE_SIZE), run: speedWithFullWasm(timeHorde) },
    { label: (text) => text.digTime, run: speedWithFullWasm(timeDig) },
  ];
}

export const markOf = ({ result }: Check) => (!result ? '·' : result.passed ? '✓' : '×');

export function verdictOn(checks: Check[], text: Text): string {
  if (checks.some(({ result }) => !result)) return text.running;
  const failed = checks.filter(({ result }) => !result?.passed).length;
  return failed ? text.failed(failed) : text.allPassed;
}

export function factsOf({ host }: Stage): string[] {
  const { width, height, pixelRatio } = host.viewport();
  const screen = `${Math.round(width)} × ${Math.round(height)} @${Number(pixelRatio.toFixed(2))}x`;
  return [`hitpoly ${HITPOLY_VERSION} · ${screen}`, ...host.describe()];
}

/** All that the screen shows, to paste into a message. */
export function reportOn(checks: Check[], stage: Stage): string {
  const { text } = stage;
  const lines = checks.map((check) => {
    const detail = check.result?.detail(text);
    return `${markOf(check)} ${check.label(text)}${detail ? `: ${detail}` : ''}`;
  });
  return [`${text.selfTest}: ${verdictOn(checks, text)}`, ...factsOf(stage), ...lines].join('\n');
}
