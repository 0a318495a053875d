// Collects what a figure draws, and writes it as SVG in either language. One unit is one pixel of the world.

import { type Collider, type Point, World } from 'hitpoly';
import { type Colour, type Paint, STYLE_SHEET } from './style';

export const WIDTH = 640;

export type Language = 'en' | 'zh';

/** Prose in both languages, or code, which is the same in both. */
export type Words = Record<Language, string> | string;

export interface Figure {
  /** For a reader who cannot see it. */
  title: Words;
  height: number;
  draw(drawing: Drawing, world: World): void;
}

export const point = (x: number, y: number): Point => ({ x, y });

/** The point that is `times` the `direction` away from `from`. */
export const along = (from: Point, direction: Point, times = 1) =>
  point(from.x + direction.x * times, from.y + direction.y * times);

export function centreOf(collider: Collider): Point {
  const { x, y, width, height } = collider.bounds();
  return point(x + width / 2, y + height / 2);
}

/** An answer that a figure cannot be drawn without. */
export function required<Answer>(answer: Answer | null | undefined): Answer {
  if (answer == null) throw new Error('The library gave no answer where the figure needs one.');
  return answer;
}

/** A tenth of a pixel is finer than the eye, and coarse enough that rounding leaves a figure as it is. */
const short = (value: number) => Math.round(value * 10) / 10;

const pathOf = (points: readonly Point[], isClosed: boolean) =>
  `M${points.map(({ x, y }) => `${short(x)},${short(y)}`).join(' ')}${isClosed ? 'Z' : ''}`;

const textOf = (words: Words, language: Language) =>
  (typeof words === 'string' ? words : words[language]).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const ARROWHEAD = 9;
const NORMAL_LENGTH = 34;

export class Drawing {
  private readonly elements: (string | ((language: Language) => string))[] = [];
  /** The width of the panel that is being drawn. */
  private width = WIDTH;

  constructor(private readonly figure: Figure) {}

  /** Adds SVG as it is. */
  markup(svg: string): void {
    this.elements.push(svg);
  }

  /** Draws a panel for each item, side by side. Each has a new world, and its origin at its top left. */
  panels<Item>(items: readonly Item[], draw: (item: Item, world: World, index: number) => void): void {
    const { height } = this.figure;
    this.width = WIDTH / items.length;
    items.forEach((item, index) => {
      this.markup(`<g transform="translate(${short(index * this.width)})">`);
      if (index > 0) this.line([point(0, 14), point(0, height - 14)], 'rule', 'thin');
      const world = new World();
      draw(item, world, index);
      world.free();
      this.markup('</g>');
    });
    this.width = WIDTH;
  }

  line(points: readonly Point[], colour: Colour, paint: Paint = 'line'): void {
    this.markup(`<path class="${colour} ${paint}" d="${pathOf(points, false)}"/>`);
  }

  polygon(rings: readonly (readonly Point[])[], colour: Colour, paint: Paint = 'body'): void {
    this.markup(`<path class="${colour} ${paint}" d="${rings.map((ring) => pathOf(ring, true)).join('')}"/>`);
  }

  circle({ x, y }: Point, radius: number, colour: Colour, paint: Paint = 'body'): void {
    const size = `cx="${short(x)}" cy="${short(y)}" r="${short(radius)}"`;
    this.markup(`<circle class="${colour} ${paint}" ${size}/>`);
  }

  /** Draws the collider where it is now. */
  collider(collider: Collider, colour: Colour, paint: Paint = 'body'): void {
    const { shape } = collider;
    // `outline()` gives a circle as a polygon, whose corners would show.
    if ('type' in shape && shape.type === 'circle') {
      return this.circle(centreOf(collider), collider.bounds().width / 2, colour, paint);
    }
    const strokes = collider.outline();
    const rings = strokes.filter(({ closed }) => closed);
    if (rings.length > 0) this.polygon(rings, colour, paint);
    for (const stroke of strokes) if (!stroke.closed) this.line(stroke, colour);
  }

  /** Draws in grey all that the world has so far. */
  solids(world: World): void {
    for (const collider of world.colliders()) this.collider(collider, 'solid');
  }

  dot(at: Point, colour: Colour, radius = 4): void {
    this.circle(at, radius, colour, 'full');
  }

  /** A line through the points, with a head at the last. */
  arrow(points: readonly Point[], colour: Colour, paint: Paint = 'line'): void {
    const tip = required(points.at(-1));
    const distanceTo = ({ x, y }: Point) => Math.hypot(tip.x - x, tip.y - y);
    const shaft = points.slice(0, points.findLastIndex((at) => distanceTo(at) > ARROWHEAD) + 1);
    const last = required(shaft.at(-1));
    const back = point((last.x - tip.x) / distanceTo(last), (last.y - tip.y) / distanceTo(last));
    const base = along(tip, back, ARROWHEAD);
    const barbs = [-0.45, 0.45].map((side) => along(base, point(-back.y, back.x), side * ARROWHEAD));
    this.line([...shaft, base], colour, paint);
    this.polygon([[tip, ...barbs]], colour, 'full');
  }

  /** Draws a normal from that point, and returns its tip. */
  normal(from: Point, normal: Point): Point {
    const tip = along(from, normal, NORMAL_LENGTH);
    this.arrow([from, tip], 'answer');
    return tip;
  }

  /** `at` is on the text's middle line. */
  label(words: Words, at: Point, colour: Colour, anchor: 'start' | 'middle' | 'end' = 'middle'): void {
    this.text(words, at, `${colour}${typeof words === 'string' ? ' code' : ''}`, anchor);
  }

  /** A line at the top of the panel, which names its case. */
  heading(words: Words): void {
    this.label(words, point(this.width / 2, 24), 'ink');
  }

  /** A line at the foot of the panel, which says how its case came out. */
  caption(words: Words, colour: Colour = 'ink'): void {
    this.label(words, point(this.width / 2, this.figure.height - 22), colour);
  }

  /** A caption in large letters. */
  verdict(words: Words, colour: Colour): void {
    this.text(words, point(this.width / 2, this.figure.height - 26), `${colour} large`, 'middle');
  }

  private text(words: Words, { x, y }: Point, classes: string, anchor: string): void {
    const start = `<text class="${classes}" x="${short(x)}" y="${short(y + 5)}" text-anchor="${anchor}">`;
    this.elements.push((language) => `${start}${textOf(words, language)}</text>`);
  }

  svg(language: Language): string {
    const { title, height } = this.figure;
    const size = `width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"`;
    const tag = language === 'zh' ? 'zh-CN' : 'en';
    const card = `x=".5" y=".5" width="${WIDTH - 1}" height="${height - 1}" rx="10"`;
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img" lang="${tag}">`,
      `<title>${textOf(title, language)}</title>`,
      `<style>\n${STYLE_SHEET}\n</style>`,
      `<rect class="paper full" ${card}/><rect class="rule thin" fill="none" ${card}/>`,
      ...this.elements.map((element) => (typeof element === 'string' ? element : element(language))),
      '</svg>\n',
    ].join('\n');
  }
}
