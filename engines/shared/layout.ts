// The outline of a picture that is drawn cropped, in nine slices or in repeats.
//
// Each axis is divided into segments, in which the picture is only shifted and scaled. The core clips the
// outline to each pair of segments, and the pieces become the parts of one compound.

import type { Collider, World } from '../../js-glue/api';
import { HitpolyError } from '../../js-glue/errors';
import type { Point, PolygonShape, RectShape, Shape } from '../../js-glue/types';
import type { AxisLayout } from './picture';
import type { Matrix } from './transform';

/** More would take long to build, and be better served by a tile map. */
const MAX_PIECES = 20_000;
/** In pixels. A shorter segment is rounding error. */
const MIN_LENGTH = 1e-6;

/** A range of the picture, and the range where it is drawn. */
interface Segment {
  from: number;
  to: number;
  start: number;
  end: number;
}

/** What lies in one rectangle of the picture: rings in the picture's pixels, or all of it. */
type Content = Point[][][] | 'solid';

function segmentsOf(axis: AxisLayout): Segment[] {
  const { at, length, borderScale, period, phase } = axis;
  const from = axis.from + axis.startBorder;
  const to = axis.to - axis.endBorder;
  const start = at + axis.startBorder * borderScale;
  const end = at + length - axis.endBorder * borderScale;
  const segments = [{ from: axis.from, to: from, start: at, end: start }];
  if (to - from < MIN_LENGTH) {
    // Borders that meet leave no middle, and the engine stretches the pixels where they meet.
    segments.push({ from: from - 0.5, to: from + 0.5, start, end });
  } else if (period > 0) {
    if ((end - start) / period > MAX_PIECES) throw tooManyRepeats();
    const first = start + phase - Math.ceil(phase / period) * period;
    for (let i = 0; first + i * period < end; i++) {
      const repeat = first + i * period;
      const shownStart = Math.max(repeat, start);
      const shownEnd = Math.min(first + (i + 1) * period, end);
      const pixel = (to - from) / period;
      segments.push({
        from: shownStart > repeat ? from + (shownStart - repeat) * pixel : from,
        to: shownEnd < end ? to : from + (end - repeat) * pixel,
        start: shownStart,
        end: shownEnd,
      });
    }
  } else {
    segments.push({ from, to, start, end });
  }
  segments.push({ from: to, to: axis.to, start: end, end: at + length });
  return segments.filter((each) => each.to - each.from > MIN_LENGTH && each.end - each.start > MIN_LENGTH);
}

function tooManyRepeats(): HitpolyError {
  const problem = `The sprite repeats its picture over ${MAX_PIECES} times`;
  return new HitpolyError('LIMIT', `${problem}: pass a hand-written shape, or a tile map.`);
}

const rectOf = (x: number, y: number, right: number, bottom: number): RectShape => ({
  type: 'rect',
  x,
  y,
  width: right - x,
  height: bottom - y,
});

/** Asks the core about an outline, through colliders that last for one call and hit nothing. */
export class PlacedOutline {
  /** `matrix` takes the shape into the picture's pixels. */
  constructor(
    private readonly world: World<unknown>,
    private readonly shape: Shape,
    private readonly matrix: Matrix,
  ) {}

  fitsIn(width: number, height: number): boolean {
    const bounds = this.ask((outline) => outline.bounds());
    const overhang = Math.max(
      -bounds.x,
      -bounds.y,
      bounds.x + bounds.width - width,
      bounds.y + bounds.height - height,
    );
    return overhang < MIN_LENGTH;
  }

  /** The shape that is drawn, in the space of the layout, or `null` if nothing is. */
  layOut(across: AxisLayout, down: AxisLayout): Shape | null {
    if (!(across.length > MIN_LENGTH && down.length > MIN_LENGTH)) return null;
    const used = rectOf(across.from, down.from, across.to, down.to);
    if (!(used.width > MIN_LENGTH && used.height > MIN_LENGTH)) return null;
    if (this.ask((outline) => this.covers(outline, used))) {
      return rectOf(across.at, down.at, across.at + across.length, down.at + down.length);
    }
    const columns = segmentsOf(across);
    const rows = segmentsOf(down);
    if (columns.length * rows.length > MAX_PIECES) throw tooManyRepeats();
    const contents = new Map<string, Content>();
    const parts: Shape[] = [];
    for (const row of rows) {
      for (const column of columns) {
        const key = [column.from, row.from, column.to, row.to].join();
        const content = contents.get(key) || this.contentOf(rectOf(column.from, row.from, column.to, row.to));
        contents.set(key, content);
        if (content === 'solid') parts.push(rectOf(column.start, row.start, column.end, row.end));
        else for (const rings of content) parts.push(drawnPolygon(rings, column, row));
      }
    }
    return parts.length > 0 ? { type: 'compound', parts } : null;
  }

  private contentOf(rect: RectShape): Content {
    return this.ask((outline) => {
      if (this.covers(outline, rect)) return 'solid';
      outline.intersect(rect);
      const { a, b, c, d, e, f } = this.matrix;
      const toPicture = ({ x, y }: Point) => ({ x: a * x + c * y + e, y: b * x + d * y + f });
      return outline
        .islands()
        .map(({ shape }) => [shape.points, ...shape.holes].map((ring) => ring.map(toPicture)));
    });
  }

  private covers(outline: Collider<unknown>, rect: RectShape): boolean {
    return withCollider(this.world, rect, (other) => outline.contains(other));
  }

  private ask<Answer>(query: (outline: Collider<unknown>) => Answer): Answer {
    return withCollider(this.world, this.shape, (outline) => {
      const { a, b, c, d, e, f } = this.matrix;
      outline.setMatrix(a, b, c, d, e, f);
      return query(outline);
    });
  }
}

function withCollider<Answer>(
  world: World<unknown>,
  shape: Shape,
  query: (collider: Collider<unknown>) => Answer,
): Answer {
  const collider = world.add(shape, { layer: 0, mask: 0 });
  try {
    return query(collider);
  } finally {
    collider.remove();
  }
}

/** Points on a segment's ends land exactly on its drawn ends, so that neighbouring pieces are flush. */
function drawnAt(value: number, { from, to, start, end }: Segment): number {
  if (value < from + MIN_LENGTH) return start;
  return value > to - MIN_LENGTH ? end : start + ((value - from) * (end - start)) / (to - from);
}

function drawnPolygon(rings: Point[][], column: Segment, row: Segment): PolygonShape {
  const [points, ...holes] = rings.map((ring) =>
    ring.map(({ x, y }) => [drawnAt(x, column), drawnAt(y, row)]),
  );
  return { type: 'polygon', points, holes };
}
