// Shows, in one screenshot, whether hitpoly works on this very device.
import { FIELD_WIDTH } from '../play/waves';
import * as answers from '../self-test/answers';
import { timeFrames } from '../self-test/speed';
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';
import type { Screen, Stage } from './screen';

interface Check {
  label: string;
  /** Returns what to show beside the label, or throws what went wrong. */
  run(): string;
  result?: { passed: boolean; detail: string };
}

export function explain(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  const { code, message } = error as { code?: string; message?: string };
  return code ? `${code}: ${message}` : (message ?? JSON.stringify(error));
}

function listChecks({ text, failures, host }: Stage): Check[] {
  const loaded = (failure: string | undefined) => () => {
    if (failure !== undefined) throw new Error(failure);
    return '';
  };
  const loading = [
    { label: text.pictures, run: loaded(failures.pictures) },
    { label: text.wasm, run: loaded(failures.wasm) },
  ];
  if (failures.wasm !== undefined) return loading;
  const known = ['concave', 'poses', 'rays', 'contacts', 'bullets', 'errors'] as const;
  const speed = () => {
    const { hitpoly, plain } = timeFrames(() => host.now());
    return `hitpoly ${hitpoly.toFixed(1)} µs · ${text.plainJs} ${plain.toFixed(1)} µs`;
  };
  return [
    ...loading,
    ...known.map((name) => ({ label: text[name], run: answers[name] })),
    { label: `${text.memory} · ${text.colliders(answers.CROWD)}`, run: answers.memory },
    { label: text.frameTime, run: speed },
  ];
}

const SMALL = { size: 24, align: 'left', colour: Colour.muted } as const;

export class SelfTestScreen implements Screen {
  private readonly checks: Check[];
  private readonly facts: string[];
  /** Long errors can make the list taller than the screen. */
  private scroll = 0;
  private overflow = 0;

  constructor(private readonly stage: Stage) {
    this.checks = listChecks(stage);
    this.facts = [`hitpoly ${HITPOLY_VERSION}`, ...stage.host.describe()];
  }

  /** One check a frame: if a host dies in one, the screen shows which. */
  update(): void {
    const check = this.checks.find(({ result }) => !result);
    if (!check) return;
    try {
      check.result = { passed: true, detail: check.run() };
    } catch (error) {
      check.result = { passed: false, detail: explain(error) };
    }
  }

  steer(_dx: number, dy: number): void {
    this.scroll = Math.max(0, Math.min(this.overflow, this.scroll - dy));
  }

  draw(painter: Painter): void {
    const { stage, checks } = this;
    const { text } = stage;
    painter.context.fillStyle = 'rgba(6, 8, 26, 0.72)';
    painter.context.fillRect(0, 0, FIELD_WIDTH, stage.height);
    const top = stage.top - this.scroll;
    painter.text(text.selfTest, 40, top + 64, { size: 52, bold: true, align: 'left' });
    const failed = checks.filter(({ result }) => result?.passed === false).length;
    const [verdict, colour] = checks.some(({ result }) => !result)
      ? [text.running, Colour.muted]
      : failed ? [text.failed(failed), Colour.hit] : [text.allPassed, Colour.outline];
    painter.text(verdict, 710, top + 66, { size: 34, bold: true, align: 'right', colour });

    let y = top + 130;
    for (const line of painter.wrap(this.facts.join('\n'), 670, SMALL)) {
      painter.text(line, 40, y, SMALL);
      y += 33;
    }
    y += 30;
    for (const check of checks) y = this.drawCheck(painter, check, y);
    this.overflow = y + this.scroll - (stage.bottom - 100);

    if (!this.canPlay) return;
    painter.context.fillStyle = Colour.night;
    painter.context.fillRect(0, stage.bottom - 124, FIELD_WIDTH, stage.height);
    const half = { y: stage.bottom - 104, width: 325, height: 80 };
    painter.button(text.back, { x: 40, ...half }, () => this.cancel());
    painter.button(text.runAgain, { x: 385, ...half }, () => this.confirm());
  }

  confirm(): void {
    this.stage.show('selfTest');
  }

  cancel(): void {
    if (this.canPlay) this.stage.show('title');
  }

  private get canPlay(): boolean {
    return Object.keys(this.stage.failures).length === 0;
  }

  /** Returns the row of the next check. */
  private drawCheck(painter: Painter, { label, result }: Check, top: number): number {
    const colour = !result ? Colour.muted : result.passed ? Colour.outline : Colour.hit;
    painter.context.fillStyle = Colour.line;
    painter.context.fillRect(40, top - 29, 670, 1);
    painter.text(!result ? '·' : result.passed ? '✓' : '×', 54, top, { size: 30, bold: true, colour });
    painter.text(label, 86, top, { size: 28, align: 'left' });
    const detail = result?.detail ?? '';
    let y = top;
    if (detail.length < 8) painter.text(detail, 710, y, { size: 26, align: 'right', colour });
    else {
      const style = { ...SMALL, size: 26, colour };
      for (const line of painter.wrap(detail, 624, style)) painter.text(line, 86, (y += 38), style);
    }
    return y + 58;
  }
}
