// The state of the canvas in the middle: the view, the tool, and what the pointer is on.

import type { Point } from 'hitpoly';
import { Camera } from './camera';
import { extentOf } from './figure';
import { polygonAround, tryProbe, verdictOn } from './judge';
import type { Probe, ProbeResult } from './judge';
import { notify } from './notices';
import { addHole, addPolygon, canLosePoint, movePoint, removePoint, removeRing, ringsOf } from './outline';
import type { Json, Ring } from './outline';
import type { History } from './project';
import { t } from './text';

export type Tool = 'edit' | 'pen' | 'hole' | 'probe';

/** A point of the current shape: the index of its ring among all of them, and its own in the ring. */
export interface Handle {
  ring: number;
  index: number;
}

/** How near the pointer must be to a point or an edge, in CSS pixels. */
export const REACH = 9;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

const LIMIT = 1e9;

export class Stage {
  readonly camera = new Camera();
  tool: Tool = 'edit';
  snapsToPixels = true;
  selected?: Handle;
  /** In the picture's pixels. A finger's stays where it was lifted. */
  pointer?: Point;
  probe: Pick<Probe, 'kind' | 'size'> = { kind: 'circle', size: 16 };

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly history: History,
    readonly refresh: () => void,
  ) {}

  get shape(): Json {
    return this.history.entry?.shape ?? null;
  }

  get draft(): Point[] {
    return this.history.entry?.draft ?? [];
  }

  get isDrawing(): boolean {
    return this.tool === 'pen' || this.tool === 'hole';
  }

  /** Undefined also when an undo has taken the selected point away. */
  get selection(): { ring: Ring; index: number; point: Point } | undefined {
    if (!this.selected || this.tool !== 'edit') return undefined;
    const { index } = this.selected;
    const ring: Ring | undefined = ringsOf(this.shape)[this.selected.ring];
    return ring?.points[index] && { ring, index, point: ring.points[index] };
  }

  get probeResult(): ProbeResult | undefined {
    const { shape, pointer } = this;
    if (this.tool !== 'probe' || !pointer || shape === null || verdictOn(shape).fault) return undefined;
    return tryProbe(shape, { ...this.probe, ...this.snap(pointer, false) });
  }

  setTool(tool: Tool): void {
    this.tool = tool;
    this.refresh();
  }

  fit(): void {
    const { entry } = this.history;
    if (entry) this.camera.fit(extentOf(entry), this.canvas.clientWidth, this.canvas.clientHeight);
    this.refresh();
  }

  zoom(factor: number, anchor = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }): void {
    this.camera.zoom(factor, anchor);
    this.refresh();
  }

  /** Rounds to a coordinate worth saving. */
  snap({ x, y }: Point, toPixels = this.snapsToPixels): Point {
    const steps = toPixels ? 1 : 100;
    const round = (value: number) => Math.min(Math.max(Math.round(value * steps) / steps, -LIMIT), LIMIT) + 0;
    return { x: round(x), y: round(y) };
  }

  handleAt(place: Point, reach = REACH): Handle | undefined {
    let best: Handle | undefined;
    let least = reach / this.camera.scale;
    ringsOf(this.shape).forEach(({ points }, ring) =>
      points.forEach((point, index) => {
        if (distance(point, place) <= least) [best, least] = [{ ring, index }, distance(point, place)];
      }),
    );
    return best;
  }

  /** Where a new point would go, if `place` is on an edge. */
  edgeAt(place: Point, reach = REACH): (Handle & { point: Point }) | undefined {
    let best: (Handle & { point: Point }) | undefined;
    let least = reach / this.camera.scale;
    ringsOf(this.shape).forEach(({ points, kind }, ring) => {
      for (let index = 1; index <= points.length - (kind === 'line' ? 1 : 0); index++) {
        const point = nearestOnEdge(points[index - 1], points[index % points.length], place);
        if (distance(point, place) <= least) [best, least] = [{ ring, index, point }, distance(point, place)];
      }
    });
    return best;
  }

  previewShape(shape: Json): void {
    this.history.preview({ shape, isEdited: true });
  }

  /** The caller commits. */
  moveSelected(to: Point): void {
    const { selection } = this;
    if (!selection || distance(selection.point, to) === 0) return;
    this.previewShape(movePoint(this.shape, selection.ring, selection.index, to));
  }

  deleteSelected(what: 'point' | 'ring'): void {
    if (!this.selection) return;
    const { ring, index } = this.selection;
    if (what === 'point' && !canLosePoint(ring)) return notify(t().tooFewPoints, 'warning');
    this.selected = undefined;
    this.previewShape(what === 'ring' ? removeRing(this.shape, ring) : removePoint(this.shape, ring, index));
    this.history.commit();
  }

  /** Whether a click at `place` would close the pen's ring. */
  closesDraft(place: Point, reach = REACH): boolean {
    return this.draft.length >= 3 && distance(this.draft[0], place) * this.camera.scale <= reach;
  }

  extendDraft(place: Point): void {
    const point = this.snap(place);
    const last = this.draft.at(-1);
    if (!last || distance(last, point) > 0) this.history.edit({ draft: [...this.draft, point] });
  }

  closeDraft(): void {
    const { draft, shape } = this;
    if (draft.length < 3) return;
    const around = this.tool === 'hole' ? polygonAround(shape, draft) : undefined;
    if (this.tool === 'hole' && !around) return notify(t().holeOutside, 'warning');
    const drawn = around ? addHole(shape, around, draft) : addPolygon(shape, draft);
    this.tool = 'edit';
    this.selected = undefined;
    this.history.edit({ shape: drawn, draft: [], isEdited: true });
  }
}

function nearestOnEdge(a: Point, b: Point, place: Point): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((place.x - a.x) * dx + (place.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const clamped = Math.min(Math.max(along, 0), 1);
  return { x: a.x + clamped * dx, y: a.y + clamped * dy };
}
