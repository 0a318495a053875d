// Draws text, panels and buttons, with only the canvas calls that mini-game hosts have too.
import type { Point } from 'hitpoly';
import type { Images, SpriteName } from '../sprites';
import { Colour } from './palette';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface TextStyle {
  size: number;
  colour?: string;
  align?: CanvasTextAlign;
  bold?: boolean;
}

export interface Button {
  label: string;
  area: Area;
  action(): void;
}

export class Painter {
  /** Absent until the pictures have loaded. */
  images: Images | undefined;
  private buttons: Button[] = [];

  constructor(readonly context: CanvasRenderingContext2D) {}

  /** Forgets the buttons drawn so far, at the start of a frame or under a dialog. */
  dropButtons(): void {
    this.buttons = [];
  }

  buttonAt({ x, y }: Point): Button | undefined {
    return this.buttons.find(
      ({ area }) => x >= area.x && x <= area.x + area.width && y >= area.y && y <= area.y + area.height,
    );
  }

  /** Draws a picture by its centre. */
  image(name: SpriteName, x: number, y: number, width: number, height = width): void {
    if (this.images) this.context.drawImage(this.images[name], x - width / 2, y - height / 2, width, height);
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    this.setFont(style);
    this.context.fillStyle = style.colour ?? Colour.text;
    this.context.textAlign = style.align ?? 'center';
    this.context.textBaseline = 'middle';
    this.context.fillText(text, x, y);
  }

  measure(text: string, style: TextStyle): number {
    this.setFont(style);
    return this.context.measureText(text).width;
  }

  /** Breaks text into lines, between words where it can. Chinese and long paths break anywhere. */
  wrap(text: string, width: number, style: TextStyle): string[] {
    const lines: string[] = [];
    let line = '';
    for (const piece of text.match(/[!-~]{1,24}|[^]/g) ?? []) {
      if (piece === '\n' || (line && this.measure(line + piece, style) > width)) {
        lines.push(line);
        line = piece.trim();
      } else {
        line += piece;
      }
    }
    return line ? [...lines, line] : lines;
  }

  panel({ x, y, width, height }: Area, fill = Colour.panel, edge = Colour.line): void {
    const { context } = this;
    const radius = Math.min(26, height / 2);
    context.beginPath();
    context.arc(x + width - radius, y + radius, radius, -Math.PI / 2, 0);
    context.arc(x + width - radius, y + height - radius, radius, 0, Math.PI / 2);
    context.arc(x + radius, y + height - radius, radius, Math.PI / 2, Math.PI);
    context.arc(x + radius, y + radius, radius, Math.PI, Math.PI * 1.5);
    context.closePath();
    context.fillStyle = fill;
    context.fill();
    context.strokeStyle = edge;
    context.lineWidth = 2;
    context.stroke();
  }

  /** A button, filled with `highlight` if it has one. */
  button(label: string, area: Area, action: () => void, highlight?: string): void {
    this.panel(area, highlight, highlight);
    this.label(label, area, action, highlight ? Colour.night : Colour.text);
  }

  /** A button with no panel of its own. */
  label(label: string, area: Area, action: () => void, colour: string): void {
    const size = area.height > 90 ? 38 : 28;
    this.text(label, area.x + area.width / 2, area.y + area.height / 2 + 1, { size, colour, bold: true });
    this.buttons.push({ label, area, action });
  }

  private setFont({ size, bold }: TextStyle): void {
    this.context.font = `${bold ? 'bold' : 'normal'} ${size}px sans-serif`;
  }
}
