// The first screen makes the point before anyone plays: a pebble tours the ship, judged both ways.
import { Arena, Layer } from '../play/arena';
import { drawBox, drawOutline, drawShip, drawSprite } from '../view/bodies';
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';
import type { Screen, Stage } from './screen';

/** The pebble's stops, from the ship's centre. */
const TOUR = [
  [-112, -122], [-98, -64], [-34, -136], [-60, -236], [108, -150], [98, -64], [150, -84], [270, -170],
  [0, -244], [-250, -170],
] as const;
const SECONDS_A_STOP = 1.1;

export class TitleScreen implements Screen {
  private readonly arena = new Arena(0, 0);
  private readonly pebble = this.arena.add('pebble', 0, 0, Layer.rock);
  private time = 0;

  constructor(private readonly stage: Stage) {
    this.arena.hero.scale = 1;
    this.pebble.scale = 0.66;
  }

  update(seconds: number): void {
    this.time += seconds;
    const stop = Math.floor(this.time / SECONDS_A_STOP);
    const [from, to] = [TOUR[stop % TOUR.length] ?? TOUR[0], TOUR[(stop + 1) % TOUR.length] ?? TOUR[0]];
    const share = (1 - Math.cos((this.time / SECONDS_A_STOP - stop) * Math.PI)) / 2;
    this.pebble.x = from[0] + (to[0] - from[0]) * share;
    this.pebble.y = from[1] + (to[1] - from[1]) * share;
    this.pebble.rotation = this.time * 0.8;
    this.arena.sync(this.pebble);
    this.arena.sync(this.arena.hero);
  }

  draw(painter: Painter): void {
    const { stage } = this;
    const { text, host } = stage;
    const { isWide, width, top, bottom } = stage.layout;
    // Upright it needs 1080 rows; a taller screen's spare rows are shared out between its parts.
    const spare = (bottom - top - 1080) / 4;
    const middle = (top + bottom) / 2;
    const [x, titleY, y] = isWide
      ? [width / 2 + 260, middle - 170, middle + 10]
      : [width / 2, top + 84 + spare * 1.2, top + 850 + spare * 3];
    painter.text(text.title, x, titleY + 6, { size: 100, bold: true, colour: '#4a3fc4' });
    painter.text(text.title, x, titleY, { size: 100, bold: true, colour: '#ffffff' });
    painter.text(text.tagline, x, titleY + 90, { size: 30, colour: Colour.muted });
    if (isWide) this.drawComparison(painter, width / 2 - 340, middle - 30, 0.75);
    else this.drawComparison(painter, x, top + 480 + spare * 2, 1);
    if (stage.failures.wasm) painter.text(text.onJsBuild, x, y - 28, { size: 24, colour: Colour.box });

    const play = { x: x - 250, y, width: 500, height: 104 };
    painter.button(text.play, play, () => this.confirm(), Colour.outline);
    const half = { y: y + 124, width: 240, height: 80 };
    painter.button(text.selfTest, { x: x - 250, ...half }, () => stage.show('selfTest'));
    painter.button(text.otherLanguage, { x: x + 10, ...half }, () => {
      host.setLanguage(host.language() === 'zh' ? 'en' : 'zh');
    });
  }

  confirm(): void {
    this.stage.show('play');
  }

  close(): void {
    this.arena.free();
  }

  private drawComparison(painter: Painter, x: number, y: number, scale: number): void {
    const { pebble, arena: { hero }, stage: { text } } = this;
    const boxHit = hero.colliders.boxes.overlaps(pebble.colliders.boxes);
    const contact = hero.colliders.outlines.contact(pebble.colliders.outlines);
    painter.context.save();
    painter.context.translate(x, y);
    painter.context.scale(scale, scale);
    drawShip(painter, hero, this.time);
    drawSprite(painter, pebble);
    for (const body of [hero, pebble]) {
      drawBox(painter, body, Colour.box, boxHit);
      drawOutline(painter, body, contact ? Colour.hit : Colour.outline);
    }
    for (const point of contact?.points ?? []) painter.image('flash', point.x, point.y, 70);
    painter.context.restore();

    const verdicts = [
      [text.box, boxHit, Colour.box],
      [text.outline, contact !== null, Colour.outline],
    ] as const;
    verdicts.forEach(([name, hit, colour], index) => {
      const [column, row] = [x + (index * 280 - 140) * scale, y + 244 * scale];
      painter.text(name, column, row, { size: 26, colour });
      const verdict = { size: 44, bold: true, colour: hit ? Colour.hit : Colour.text };
      painter.text(hit ? text.hit : text.clear, column, row + 46, verdict);
    });
  }
}
