// Shows whether hitpoly works on this very device, and what failed if the game could not load.
import { explain } from '../library';
import { factsOf, listChecks, markOf, reportOn, verdictOn, type Check } from '../self-test/checks';
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';
import type { Screen, Stage } from './screen';

const SMALL = { size: 24, align: 'left', colour: Colour.muted } as const;
const LIST_WIDTH = 670;
/** On a wide screen the buttons stand beside the list. */
const BUTTON_COLUMN = 340;
const GAP = 16;
/** In characters. A longer result goes under its label. */
const LONGEST_BESIDE_LABEL = 10;

const colourOf = ({ result }: Check) =>
  !result ? Colour.muted : result.passed ? Colour.outline : Colour.hit;

export class SelfTestScreen implements Screen {
  private readonly checks: Check[];
  private copyLabel: 'copyResults' | 'copied' | 'notCopied' = 'copyResults';
  /** Long errors can make the list taller than the screen. */
  private scroll = 0;
  private overflow = 0;

  constructor(private readonly stage: Stage) {
    this.checks = listChecks(stage);
  }

  /** One check a frame: if a host dies in one, the screen shows which. */
  update(): void {
    const check = this.checks.find(({ result }) => !result);
    if (!check) return;
    try {
      check.result = { passed: true, detail: check.run() };
    } catch (error) {
      check.result = { passed: false, detail: () => explain(error) };
    }
    this.copyLabel = 'copyResults';
  }

  steer(_dx: number, dy: number): void {
    this.scroll -= dy * this.stage.layout.fieldScale;
  }

  draw(painter: Painter): void {
    const { layout } = this.stage;
    const { context } = painter;
    context.fillStyle = 'rgba(6, 8, 26, 0.72)';
    context.fillRect(0, 0, layout.width, layout.height);
    const left = (layout.width - LIST_WIDTH - (layout.isWide ? BUTTON_COLUMN : 0)) / 2;
    this.scroll = Math.max(0, Math.min(this.overflow, this.scroll));
    context.save();
    context.translate(left, layout.top - this.scroll);
    this.overflow = layout.top + this.drawList(painter) - (layout.bottom - (layout.isWide ? 0 : 100));
    context.restore();
    this.drawButtons(painter, left);
  }

  confirm(): void {
    if (this.stage.canPlay) this.stage.show('selfTest');
    else void this.stage.load();
  }

  cancel(): void {
    if (this.stage.canPlay) this.stage.show('title');
  }

  private copy(): void {
    this.stage.host.copy(reportOn(this.checks, this.stage)).then(
      () => (this.copyLabel = 'copied'),
      () => (this.copyLabel = 'notCopied'),
    );
  }

  private drawButtons(painter: Painter, left: number): void {
    const { text, layout, canPlay } = this.stage;
    const copy = { label: text[this.copyLabel], action: () => this.copy(), width: 260 };
    const again = { label: canPlay ? text.runAgain : text.tryAgain, action: () => this.confirm() };
    const back = { label: text.back, action: () => this.cancel(), width: 160 };
    const rest = LIST_WIDTH - copy.width - GAP - (canPlay ? back.width + GAP : 0);
    const buttons = [...(canPlay ? [back] : []), { ...again, width: rest }, copy];
    if (!layout.isWide) {
      painter.context.fillStyle = Colour.night;
      painter.context.fillRect(0, layout.bottom - 124, layout.width, layout.height);
    }
    let x = left;
    buttons.forEach(({ label, action, width }, index) => {
      const area = layout.isWide
        ? { x: left + LIST_WIDTH + 50, y: layout.top + 40 + index * (80 + GAP), width: BUTTON_COLUMN - 50 }
        : { x, y: layout.bottom - 104, width };
      const highlight = label === text.tryAgain ? Colour.outline : undefined;
      painter.button(label, { ...area, height: 80 }, action, highlight);
      x += width + GAP;
    });
  }

  /** Returns its height. */
  private drawList(painter: Painter): number {
    const { stage, checks } = this;
    const { text, canPlay } = stage;
    painter.text(canPlay ? text.selfTest : text.cannotLoad, 0, 64, { size: 52, bold: true, align: 'left' });
    const colour = colourOf(checks.find(({ result }) => !result?.passed) ?? checks[0]);
    painter.text(verdictOn(checks, text), LIST_WIDTH, 66, { size: 34, bold: true, align: 'right', colour });
    let y = 130;
    const notes = [...(canPlay ? [] : [text.checkConnection]), ...factsOf(stage)];
    for (const line of painter.wrap(notes.join('\n'), LIST_WIDTH, SMALL)) {
      painter.text(line, 0, y, SMALL);
      y += 33;
    }
    return checks.reduce((top, check) => this.drawCheck(painter, check, top), y + 30);
  }

  /** Returns the row of the next check. */
  private drawCheck(painter: Painter, check: Check, top: number): number {
    const { text } = this.stage;
    const colour = colourOf(check);
    painter.context.fillStyle = Colour.line;
    painter.context.fillRect(0, top - 29, LIST_WIDTH, 1);
    painter.text(markOf(check), 14, top, { size: 30, bold: true, colour });
    painter.text(check.label(text), 46, top, { size: 28, align: 'left' });
    const detail = check.result?.detail(text) ?? '';
    let y = top;
    if (detail.length <= LONGEST_BESIDE_LABEL) {
      painter.text(detail, LIST_WIDTH, y, { size: 26, align: 'right', colour });
    } else {
      const style = { ...SMALL, size: 26, colour };
      const lines = painter.wrap(detail, LIST_WIDTH - 46, style);
      for (const line of lines) painter.text(line, 46, (y += 38), style);
    }
    return y + 58;
  }
}
