// Sparks, flashes, floating words and the shake. None of it changes the game.
import type { Point } from 'hitpoly';
import { FIELD_WIDTH, between } from '../play/waves';
import type { Painter } from './painter';

interface Effect {
  age: number;
  lifetime: number;
  /** `progress` runs from 0 to 1. */
  draw(painter: Painter, progress: number): void;
}

const easeOut = (progress: number) => 1 - (1 - progress) ** 3;

export class Effects {
  private effects: Effect[] = [];
  private shaking = 0;
  /** The field's units to one of the labels', so that words stay legible on a small field. */
  wordScale = 1;

  /** How far the field is thrown sideways just now. */
  get shake(): number {
    return Math.sin(this.shaking * 70) * this.shaking * 40;
  }

  startShake(): void {
    this.shaking = 0.35;
  }

  sparks({ x, y }: Point, colour: string, count: number, reach: number): void {
    this.scatter(count, reach, (context, angle, distance, progress) => {
      const [dx, dy, length] = [Math.cos(angle), Math.sin(angle), 22 * (1 - progress)];
      context.strokeStyle = colour;
      context.lineWidth = 3;
      context.moveTo(x + dx * distance, y + dy * distance);
      context.lineTo(x + dx * (distance + length), y + dy * (distance + length));
      context.stroke();
    });
  }

  shards({ x, y }: Point, colour: string, count: number, reach: number): void {
    this.scatter(count, reach, (context, angle, distance, progress) => {
      const size = (15 + 6 * Math.sin(angle * 9)) * (1 - progress);
      for (const corner of [0, 2, 3.7]) {
        const turn = angle + corner + progress * 6;
        context.lineTo(
          x + Math.cos(angle) * distance + Math.cos(turn) * size,
          y + Math.sin(angle) * distance + Math.sin(turn) * size + progress * 90,
        );
      }
      context.fillStyle = colour;
      context.fill();
    });
  }

  flash({ x, y }: Point, size: number): void {
    this.add(0.3, (painter, progress) => painter.image('flash', x, y, size * (0.5 + easeOut(progress) / 2)));
  }

  words({ x, y }: Point, words: () => string, colour: string): void {
    this.add(1.3, (painter, progress) => {
      const [text, scale] = [words(), this.wordScale];
      const style = { size: 28 * scale, colour, bold: true };
      const margin = painter.measure(text, style) / 2 + 20;
      const inView = Math.max(margin, Math.min(FIELD_WIDTH - margin, x));
      const risen = y - 50 - easeOut(progress) * 70;
      const [width, height] = [margin * 2 - 8, 48 * scale];
      painter.panel({ x: inView - width / 2, y: risen - height / 2 - 1, width, height });
      painter.text(text, inView, risen, style);
    });
  }

  update(seconds: number): void {
    this.shaking = Math.max(0, this.shaking - seconds);
    this.effects = this.effects.filter((effect) => (effect.age += seconds) < effect.lifetime);
  }

  draw(painter: Painter): void {
    for (const effect of this.effects) {
      const progress = effect.age / effect.lifetime;
      painter.context.globalAlpha = 1 - progress ** 3;
      effect.draw(painter, progress);
    }
    painter.context.globalAlpha = 1;
  }

  private add(lifetime: number, draw: Effect['draw']): void {
    this.effects.push({ age: 0, lifetime, draw });
  }

  private scatter(
    count: number,
    reach: number,
    draw: (context: CanvasRenderingContext2D, angle: number, distance: number, progress: number) => void,
  ): void {
    for (let i = 0; i < count; i++) {
      const [angle, range] = [between(0, Math.PI * 2), between(0.3, 1) * reach];
      this.add(between(0.3, 0.4 + reach / 400), ({ context }, progress) => {
        context.beginPath();
        draw(context, angle, range * easeOut(progress), progress);
      });
    }
  }
}
