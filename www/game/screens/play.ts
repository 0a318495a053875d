// A round in progress, paused or lost.
import type { Point } from 'hitpoly';
import { inField } from '../layout';
import type { Body } from '../play/arena';
import { MAX_LIVES, Round, type RoundListener } from '../play/round';
import type { SolidName } from '../sprites';
import { drawBox, drawOutline, drawShip, drawSprite } from '../view/bodies';
import { Effects } from '../view/effects';
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';
import { drawSwitches, type Screen, type Stage } from './screen';

const SHARD_COLOURS: Partial<Record<SolidName, string>> = {
  boulder: '#9a94cc',
  ring: '#c08fd0',
  crystal: '#8fb0ff',
  wreck: '#5f92ee',
};
/** Time to watch the ship go, and to lift a finger, before the result comes up. */
const SECONDS_TO_RESULT = 1;

export class PlayScreen implements Screen, RoundListener {
  private readonly round: Round;
  private readonly effects = new Effects();
  private paused = false;
  private lostAt = Infinity;
  private falseHitAt = -Infinity;
  private best = 0;

  constructor(private readonly stage: Stage) {
    this.round = new Round(this.fieldHeight, this);
  }

  private get fieldHeight(): number {
    return this.stage.layout.bottom / this.stage.layout.fieldScale;
  }

  private get showsResult(): boolean {
    return this.round.time > this.lostAt + SECONDS_TO_RESULT;
  }

  update(seconds: number): void {
    if (this.paused) return;
    this.round.update(seconds, this.stage.mode);
    this.effects.update(seconds);
  }

  resize(): void {
    this.round.resize(this.fieldHeight);
  }

  steer(dx: number, dy: number): void {
    if (!this.paused) this.round.steer(dx, dy);
  }

  confirm(): void {
    if (this.showsResult) this.stage.show('play');
    else this.paused = false;
  }

  cancel(): void {
    if (this.showsResult) this.stage.show('title');
    else if (this.paused) this.paused = false;
    else this.hide();
  }

  hide(): void {
    this.paused = this.round.lives > 0;
    // The host may end a hidden game without warning.
    this.keepBest();
  }

  close(): void {
    this.keepBest();
    this.round.arena.free();
  }

  shot(at: Point): void {
    this.effects.sparks(at, Colour.shot, 6, 60);
    this.effects.flash(at, 64);
  }

  shattered(rock: Body): void {
    const small = rock.sprite === 'pebble';
    this.effects.shards(rock, SHARD_COLOURS[rock.sprite] ?? '#e09a7c', small ? 7 : 22, small ? 80 : 190);
    this.effects.flash(rock, small ? 130 : 280);
  }

  crashed(at: Point, gap: number): void {
    const { effects, round } = this;
    effects.sparks(at, Colour.box, 28, 170);
    effects.flash(at, 190);
    effects.startShake();
    if (gap > 0) effects.words(at, () => this.stage.text.boxHit(Math.max(1, Math.round(gap))), Colour.box);
    if (round.lives > 0) return;
    effects.shards(round.arena.hero, Colour.text, 26, 300);
    effects.shards(round.arena.hero, Colour.hit, 14, 260);
    effects.flash(round.arena.hero, 520);
    this.lostAt = round.time;
    this.keepBest();
  }

  nearMiss(at: Point, gap: number, bonus: number): void {
    const words = () => `${this.stage.text.nearMiss} ${Math.ceil(gap)} px  +${bonus}`;
    this.effects.words(at, words, Colour.outline);
  }

  collected(pickup: Body, points: number): void {
    const gift = pickup.sprite === 'heart' ? 'repaired' : 'tripleShot';
    const words = () => (points ? `+${points}` : this.stage.text[gift]);
    this.effects.sparks(pickup, Colour.outline, 12, 80);
    this.effects.words(pickup, words, Colour.text);
  }

  falseHit(): void {
    this.falseHitAt = this.round.time;
  }

  draw(painter: Painter): void {
    const { text, layout } = this.stage;
    const { context } = painter;
    // Shows where the field ends, on a screen that is wider.
    context.fillStyle = 'rgba(6, 8, 26, 0.66)';
    for (const x of [0, layout.width - layout.fieldX]) context.fillRect(x, 0, layout.fieldX, layout.height);
    this.effects.wordScale = 1 / layout.fieldScale;
    inField(context, layout, () => {
      context.translate(this.paused ? 0 : this.effects.shake, 0);
      this.drawField(painter);
    });
    this.drawStatus(painter);
    if (this.showsResult) this.drawDialog(painter, text.gameOver, text.playAgain);
    else if (this.paused) this.drawDialog(painter, text.paused, text.resume);
    else this.drawPauseButton(painter);
    drawSwitches(painter, this.stage);
  }

  /** Asks the store each time, as another tab may have done better since this round began. */
  private keepBest(): void {
    const { round: { score }, stage: { host } } = this;
    const stored = host.bestScore();
    this.best = Math.max(stored, score);
    if (score > stored) host.setBestScore(score);
  }

  private drawField(painter: Painter): void {
    const { round, stage } = this;
    const { hero, worlds } = round.arena;
    for (const mover of round.movers) drawSprite(painter, mover);
    const bodies: Body[] = [...round.movers].filter(({ sprite }) => sprite !== 'bullet');
    if (round.lives > 0) {
      painter.context.globalAlpha =
        round.time < round.shieldUntil ? 0.65 + 0.3 * Math.sin(round.time * 18) : 1;
      drawShip(painter, hero, round.time);
      painter.context.globalAlpha = 1;
      bodies.push(hero);
    }
    if (stage.overlay) {
      const boxHits = round.lives > 0 ? worlds.boxes.hits() : [];
      for (const body of bodies) {
        const hit = body === hero ? boxHits.length > 0 : boxHits.includes(body.colliders.boxes);
        // With outlines judging, a box shows only while it claims a hit.
        if (hit || stage.mode === 'boxes') drawBox(painter, body, Colour.box, hit);
        if (stage.mode === 'outlines') drawOutline(painter, body, Colour.outline);
      }
    }
    this.effects.draw(painter);
  }

  private drawStatus(painter: Painter): void {
    const { round, stage: { text, layout: { isWide, width, top, bottom } } } = this;
    painter.text(String(round.score), 32, top + 56, { size: 60, bold: true, align: 'left' });
    for (let life = 0; life < MAX_LIVES; life++) {
      painter.context.globalAlpha = life < round.lives ? 1 : 0.18;
      painter.image('heart', 54 + life * 52, top + 116, 76);
    }
    painter.context.globalAlpha = 1;

    const fresh = round.time < this.falseHitAt + 0.6;
    painter.panel(
      { x: width - 294, y: top + 24, width: 270, height: 114 },
      undefined,
      fresh ? Colour.box : undefined,
    );
    painter.text(text.falseHits, width - 159, top + 54, { size: 24, colour: Colour.muted });
    painter.text(String(round.falseHits), width - 159, top + 103, {
      size: fresh ? 58 : 48,
      bold: true,
      colour: Colour.box,
    });
    const hintY = isWide ? top + 190 : bottom - 156;
    if (round.time < 4 && !this.paused) painter.text(text.hint, width / 2, hintY, { size: 28 });
  }

  private drawPauseButton(painter: Painter): void {
    const [x, y] = [this.stage.layout.width - 108, this.stage.layout.bottom - 104];
    painter.button('', { x, y, width: 84, height: 80 }, () => this.hide());
    for (const bar of [29, 47]) painter.context.fillRect(x + bar, y + 26, 8, 28);
  }

  /** The figures, and the buttons under them or, on a wide screen, beside them. */
  private drawDialog(painter: Painter, heading: string, action: string): void {
    const { round, stage } = this;
    const { text, layout: { isWide, width, height, top, bottom } } = stage;
    painter.context.fillStyle = 'rgba(6, 8, 26, 0.6)';
    painter.context.fillRect(0, 0, width, height);
    const size = isWide ? { width: 1040, height: 420 } : { width: 580, height: 720 };
    const left = (width - size.width) / 2;
    const panelY = (top + bottom - size.height) / 2 - (isWide ? 52 : 10);
    painter.panel({ x: left, y: panelY, ...size }, '#141a40');

    const [x, y] = [left + 290, isWide ? panelY - 26 : panelY];
    painter.text(heading, x, y + 76, { size: 44, bold: true, colour: Colour.muted });
    painter.text(String(round.score), x, y + 176, { size: 108, bold: true });
    const rows = [
      [text.best, this.best, Colour.text],
      [text.nearMisses, round.nearMisses, Colour.outline],
      [text.falseHits, round.falseHits, Colour.box],
    ] as const;
    rows.forEach(([label, value, colour], index) => {
      const rowY = y + 286 + index * 58;
      painter.text(label, x - 240, rowY, { size: 30, colour: Colour.muted, align: 'left' });
      painter.text(String(value), x + 240, rowY, { size: 36, colour, bold: true, align: 'right' });
    });
    const first = isWide ? { x: x + 310, y: y + 134, width: 400 } : { x: x - 250, y: y + 474, width: 500 };
    painter.button(action, { ...first, height: 104 }, () => this.confirm(), Colour.outline);
    painter.button(text.menu, { ...first, y: first.y + 124, height: 80 }, () => stage.show('title'));
  }
}
