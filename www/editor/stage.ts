// The state of the canvas in the middle: the view, the tool, and what the pointer is on.

import type { Point } from 'hitpoly';
import { Camera } from './camera';
import { drawHole, drawPart } from './drawing';
import { extentOf } from './figure';
import { handlesOf, moveHandle, tidy } from './handles';
import type { Handle } from './handles';
import { tryProbe, verdictOn } from './judge';
import type { Probe, ProbeResult } from './judge';
import { notify } from './notices';
import { canLosePoint, insertPoint, polygonOf, removeAt, removePoint, removeRing } from './outline';
import type { Json, JsonObject } from './outline';
import { distance, distanceFromSpine, nearestOnEdge, primitiveOf } from './primitives';
import type { PrimitiveKind } from './primitives';
import type { Entry, History, RingTool } from './project';
import { t } from './text';

export type Tool = 'edit' | RingTool | PrimitiveKind | 'probe';

/** A place on an edge, and the vertex that the edge starts from. */
export interface EdgePlace {
  after: Handle;
  point: Point;
}

/** How near the pointer must be to a point or an edge, in CSS pixels. */
export const REACH = 9;

const isRingTool = (tool: Tool) => tool === 'pen' || tool === 'hole';

export class Stage {
  readonly camera = new Camera();
  tool: Tool = 'edit';
  snapsToPixels = true;
  /** Whether the hints are for fingers. */
  isTouched = matchMedia('(pointer: coarse)').matches;
  /** An index into `handles`. */
  selected?: number;
  /** In the picture's pixels. A finger's stays where it was lifted. */
  pointer?: Point;
  /** The circle, rect or capsule that is being dragged out. */
  sketch?: JsonObject;
  probe: Pick<Probe, 'kind' | 'size'> = { kind: 'circle', size: 16 };
  private shown?: Entry;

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

  get handles(): Handle[] {
    return handlesOf(this.shape);
  }

  get isDrawingRing(): boolean {
    return isRingTool(this.tool);
  }

  /** Undefined also when an undo has taken the selected point away. */
  get selection(): Handle | undefined {
    return this.selected === undefined || this.tool !== 'edit' ? undefined : this.handles[this.selected];
  }

  get probeResult(): ProbeResult | undefined {
    const { shape, pointer } = this;
    if (this.tool !== 'probe' || !pointer || shape === null || verdictOn(shape).fault) return undefined;
    return tryProbe(shape, { ...this.probe, ...this.snap(pointer, false) });
  }

  /** Keeps the view and the tool in step with the entry, however that came to change. */
  followEntry(): void {
    const [old, entry] = [this.shown, this.history.entry];
    this.shown = entry;
    if (!entry) return;
    const isOther = entry.id !== old?.id;
    if (isOther) this.selected = undefined;
    if (isOther || entry.picture !== old?.picture) {
      if (entry.shape === null) this.tool = 'pen';
      else if (this.isDrawingRing) this.tool = 'edit';
      this.fit();
    }
    const isNewDraft = isOther || entry.draft !== old?.draft || entry.draftTool !== old.draftTool;
    if (entry.draft.length > 0 && isNewDraft) this.tool = entry.draftTool;
  }

  /** Going from Pen to Hole, or back, takes the open ring along. */
  setTool(tool: Tool): void {
    this.tool = tool;
    if (isRingTool(tool) && this.draft.length > 0 && tool !== this.history.entry?.draftTool) {
      this.history.edit({ draftTool: tool });
    }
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

  /** Rounds to a number worth saving. */
  readonly round = (value: number, toPixels = this.snapsToPixels): number => {
    const steps = toPixels ? 1 : 100;
    return tidy(Math.round(value * steps) / steps);
  };

  snap({ x, y }: Point, toPixels = this.snapsToPixels): Point {
    return { x: this.round(x, toPixels), y: this.round(y, toPixels) };
  }

  select(handle: Handle | undefined): void {
    this.selected = handle && this.handles.indexOf(handle);
  }

  private nearest<T extends { point: Point }>(candidates: T[], place: Point, reach: number): T | undefined {
    let best: T | undefined;
    let least = reach / this.camera.scale;
    for (const candidate of candidates) {
      const gap = distance(candidate.point, place);
      if (gap <= least) [best, least] = [candidate, gap];
    }
    return best;
  }

  handleAt(place: Point, reach = REACH): Handle | undefined {
    return this.nearest(this.handles, place, reach);
  }

  /** Where a new point would go, if `place` is on an edge of a ring. */
  edgeAt(place: Point, reach = REACH): EdgePlace | undefined {
    const places = this.handles.flatMap((after) => {
      const { ring, index, point } = after;
      const next = ring?.points[ring.kind === 'line' ? index + 1 : (index + 1) % ring.points.length];
      return next ? [{ after, point: nearestOnEdge(point, next, place) }] : [];
    });
    return this.nearest(places, place, reach);
  }

  /** Of the topmost circle, rect or capsule at `place`: its rim if that is near, and else its centre. */
  primitiveAt(place: Point, reach = REACH): Handle | undefined {
    const margin = reach / this.camera.scale;
    const isAt = ({ part, role, point }: Handle) => {
      const primitive = role === 'centre' || role === 'rim' ? primitiveOf(part.shape) : undefined;
      if (!primitive) return false;
      if (primitive.type === 'rect') {
        const [across, down] = [Math.abs(place.x - point.x), Math.abs(place.y - point.y)];
        return across <= primitive.width / 2 + margin && down <= primitive.height / 2 + margin;
      }
      const beyondRim = distanceFromSpine(primitive, place) - primitive.radius;
      return role === 'rim' ? Math.abs(beyondRim) <= margin : beyondRim < 0;
    };
    return this.handles.filter(isAt).at(-1);
  }

  /** The caller commits. */
  previewShape(shape: Json): void {
    if (shape !== this.shape) this.history.preview({ shape, isEdited: true });
  }

  moveSelected(to: Point): void {
    const { selection } = this;
    if (!selection || distance(selection.point, to) === 0) return;
    this.previewShape(moveHandle(this.shape, selection, to, this.round));
  }

  /** Selects the new point, or the one that is there already once it is snapped. */
  insertOnEdge({ after, point }: EdgePlace): void {
    const snapped = this.snap(point);
    const isTwin = (other: Handle) => other.ring === after.ring && distance(other.point, snapped) === 0;
    const twin = this.handles.find(isTwin);
    if (twin) return this.select(twin);
    this.selected = this.handles.indexOf(after) + 1;
    this.previewShape(insertPoint(this.shape, after.ring!.path, after.index + 1, snapped));
  }

  /** A circle, rect or capsule goes whole. */
  deleteSelected(what: 'point' | 'ring'): void {
    const { selection, shape } = this;
    if (!selection) return;
    const { part, ring, index } = selection;
    if (ring && what === 'point' && !canLosePoint(ring)) return notify(() => t().tooFewPoints, 'warning');
    this.selected = undefined;
    if (!ring) this.previewShape(removeAt(shape, part.path));
    else this.previewShape(what === 'ring' ? removeRing(shape, ring) : removePoint(shape, ring.path, index));
    this.history.commit();
  }

  /** Selects it too, so that its numbers can be typed. */
  addPrimitive(primitive: JsonObject): void {
    drawPart(this.history, primitive);
    this.tool = 'edit';
    this.select(this.handles.filter(({ role }) => role === 'centre').at(-1));
  }

  /** Whether a click at `place` would close the open ring. */
  closesDraft(place: Point, reach = REACH): boolean {
    const { draft, camera } = this;
    if (draft.length < 3) return false;
    // A finger reaches far, and would close a small ring with the tap that is meant for its last corner.
    const halfGap = (distance(draft[0], draft[draft.length - 1]) * camera.scale) / 2;
    return distance(draft[0], place) * camera.scale <= Math.min(reach, Math.max(halfGap, REACH));
  }

  extendDraft(place: Point): void {
    const { tool, draft } = this;
    const [point, last] = [this.snap(place), draft.at(-1)];
    if (!isRingTool(tool) || (last && distance(last, point) === 0)) return;
    this.history.edit({ draft: [...draft, point], draftTool: tool });
  }

  takeBackPoint(): void {
    if (this.draft.length > 0) this.history.edit({ draft: this.draft.slice(0, -1) });
  }

  dropDraft(): void {
    if (this.draft.length > 0) this.history.edit({ draft: [] });
  }

  closeDraft(): void {
    const { draft, history } = this;
    if (draft.length < 3) return;
    if (history.entry?.draftTool === 'pen') drawPart(history, polygonOf(draft), { draft: [] });
    else if (!drawHole(history, draft)) return;
    this.tool = 'edit';
    this.selected = undefined;
  }
}
