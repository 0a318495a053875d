// A round in progress, paused or lost.
import type { Point } from 'hitpoly';
import type { Body } from '../play/arena';
import { MAX_LIVES, Round, type RoundListener } from '../play/round';
import { FIELD_WIDTH } from '../play/waves';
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
  private best: number;

  constructor(private readonly stage: Stage) {
    this.round = new Round(stage.bottom, this);
    this.best = stage.host.bestScore();
  }

  private get showsResult(): boolean {
    return this.round.time > this.lostAt + SECONDS_TO_RESULT;
  }

  update(seconds: number): void {
    if (this.paused) return;
    this.round.height = this.stage.bottom;
    this.round.update(seconds, this.stage.mode);
    this.effects.update(seconds);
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
    else this.paused = !this.paused && this.round.lives > 0;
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
    if (gap >= 1) effects.words(at, this.stage.text.boxHit(Math.round(gap)), Colour.box);
    if (round.lives > 0) return;
    effects.shards(round.arena.hero, Colour.text, 26, 300);
    effects.shards(round.arena.hero, Colour.hit, 14, 260);
    effects.flash(round.arena.hero, 520);
    this.lostAt = round.time;
    this.keepBest();
  }

  nearMiss(at: Point, gap: number, bonus: number): void {
    this.effects.words(at, `${this.stage.text.nearMiss} ${Math.ceil(gap)} px  +${bonus}`, Colour.outline);
  }

  collected(pickup: Body, points: number): void {
    const { text } = this.stage;
    const words = points ? `+${points}` : pickup.sprite === 'heart' ? text.repaired : text.tripleShot;
    this.effects.sparks(pickup, Colour.outline, 12, 80);
    this.effects.words(pickup, words, Colour.text);
  }

  falseHit(): void {
    this.falseHitAt = this.round.time;
  }

  draw(painter: Painter): void {
    const { text } = this.stage;
    painter.context.save();
    painter.context.translate(this.paused ? 0 : this.effects.shake, 0);
    this.drawField(painter);
    painter.context.restore();
    this.drawStatus(painter);
    if (this.showsResult) this.drawDialog(painter, text.gameOver, text.playAgain);
    else if (this.paused) this.drawDialog(painter, text.paused, text.resume);
    else this.drawPauseButton(painter);
    drawSwitches(painter, this.stage);
  }

  private keepBest(): void {
    if (this.round.score <= this.best) return;
    this.best = this.round.score;
    this.stage.host.setBestScore(this.best);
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
    const { round, stage: { text, top, bottom } } = this;
    painter.text(String(round.score), 32, top + 56, { size: 60, bold: true, align: 'left' });
    for (let life = 0; life < MAX_LIVES; life++) {
      painter.context.globalAlpha = life < round.lives ? 1 : 0.18;
      painter.image('heart', 54 + life * 52, top + 116, 76);
    }
    painter.context.globalAlpha = 1;

    const fresh = round.time < this.falseHitAt + 0.6;
    painter.panel(
      { x: 456, y: top + 24, width: 270, height: 114 },
      undefined,
      fresh ? Colour.box : undefined,
    );
    painter.text(text.falseHits, 591, top + 54, { size: 24, colour: Colour.muted });
    painter.text(String(round.falseHits), 591, top + 103, {
      size: fresh ? 58 : 48,
      bold: true,
      colour: Colour.box,
    });
    if (round.time < 4 && !this.paused) painter.text(text.hint, 375, bottom - 156, { size: 28 });
  }

  private drawPauseButton(painter: Painter): void {
    const y = this.stage.bottom - 104;
    painter.button('', { x: 642, y, width: 84, height: 80 }, () => this.hide());
    for (const x of [671, 689]) painter.context.fillRect(x, y + 26, 8, 28);
  }

  private drawDialog(painter: Painter, heading: string, action: string): void {
    const { round, stage } = this;
    const { text } = stage;
    painter.context.fillStyle = 'rgba(6, 8, 26, 0.6)';
    painter.context.fillRect(0, 0, FIELD_WIDTH, stage.height);
    const y = (stage.top + stage.bottom) / 2 - 370;
    painter.panel({ x: 85, y, width: 580, height: 720 }, '#141a40');
    painter.text(heading, 375, y + 76, { size: 44, bold: true, colour: Colour.muted });
    painter.text(String(round.score), 375, y + 176, { size: 108, bold: true });
    const rows = [
      [text.best, Math.max(this.best, round.score), Colour.text],
      [text.nearMisses, round.nearMisses, Colour.outline],
      [text.falseHits, round.falseHits, Colour.box],
    ] as const;
    rows.forEach(([label, value, colour], index) => {
      const rowY = y + 286 + index * 58;
      painter.text(label, 135, rowY, { size: 30, colour: Colour.muted, align: 'left' });
      painter.text(String(value), 615, rowY, { size: 36, colour, bold: true, align: 'right' });
    });
    painter.button(
      action,
      { x: 125, y: y + 474, width: 500, height: 104 },
      () => this.confirm(),
      Colour.outline,
    );
    painter.button(text.menu, { x: 125, y: y + 598, width: 500, height: 80 }, () => stage.show('title'));
  }
}
