// Draws the stage and the thumbnails.

import type { Point } from 'hitpoly';
import { Camera } from './camera';
import { extentOf, figureOf, linePath, sheetOf } from './figure';
import { crossingsAhead, crossingsInLine, verdictOn } from './judge';
import type { Crossing, ProbeResult } from './judge';
import { partsOf } from './outline';
import type { Json } from './outline';
import { pictureOf } from './pictures';
import type { Entry } from './project';
import type { Stage } from './stage';

type Context = CanvasRenderingContext2D;

const COLOURS = {
  outline: '#4de3c1',
  fault: '#ff5d7a',
  active: '#ffc857',
  hole: '#9db4ff',
  ink: '#0b1020',
  white: '#ffffff',
  checks: ['#222a47', '#2a3354'],
  grid: '#93a0c81f',
  axis: '#93a0c866',
};
const CHECK_SIZE = 12;
const LEAST_GRID_STEP = 10;

/** Sizes a canvas for the screen's pixel ratio, and clears it. */
function begin(canvas: HTMLCanvasElement, width: number, height: number): Context {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext('2d')!;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.lineJoin = context.lineCap = 'round';
  return context;
}

export function paintStage(stage: Stage, probeResult: ProbeResult | undefined): void {
  const { canvas, camera, history } = stage;
  const context = begin(canvas, canvas.clientWidth, canvas.clientHeight);
  const { entry } = history;
  if (!entry) return;
  paintSheet(context, camera, entry, canvas);
  paintPicture(context, camera, entry);
  paintGrid(context, camera, canvas);
  paintShape(context, camera, entry.shape, probeResult?.isHit ? COLOURS.fault : COLOURS.outline, 2);
  paintCrossings(context, camera, verdictOn(entry.shape).crossings);
  if (stage.tool === 'edit') paintHandles(context, stage);
  if (stage.sketch) paintShape(context, camera, stage.sketch, COLOURS.active, 2);
  paintDraft(context, stage);
  if (probeResult) paintProbe(context, stage, probeResult);
}

export function paintThumbnail(canvas: HTMLCanvasElement, entry: Entry, side: number): void {
  const context = begin(canvas, side, side);
  const { left, top, right, bottom } = extentOf(entry);
  const scale = (side - 6) / Math.max(right - left, bottom - top, 1);
  const [x, y] = [left + right, top + bottom].map((sum) => (side - sum * scale) / 2);
  const camera = Object.assign(new Camera(), { scale, x, y });
  paintPicture(context, camera, entry);
  paintShape(context, camera, entry.shape, verdictOn(entry.shape).fault ? COLOURS.fault : COLOURS.outline, 1);
}

/** The checks that show where the picture is clear. */
function paintSheet(context: Context, camera: Camera, entry: Entry, canvas: HTMLCanvasElement): void {
  const sheet = sheetOf(entry);
  if (!sheet) return;
  context.save();
  context.beginPath();
  context.rect(camera.x, camera.y, sheet.x * camera.scale, sheet.y * camera.scale);
  context.fillStyle = COLOURS.checks[0];
  context.fill();
  context.clip();
  context.fillStyle = COLOURS.checks[1];
  for (let row = 0; row * CHECK_SIZE < canvas.clientHeight; row++) {
    for (let column = row % 2; column * CHECK_SIZE < canvas.clientWidth; column += 2) {
      context.fillRect(column * CHECK_SIZE, row * CHECK_SIZE, CHECK_SIZE, CHECK_SIZE);
    }
  }
  context.restore();
}

function paintPicture(context: Context, camera: Camera, entry: Entry): void {
  const bitmap = pictureOf(entry)?.bitmap;
  if (!bitmap) return;
  // Enlarged pixels stay square, since the outline follows their edges.
  context.imageSmoothingEnabled = camera.scale < 2;
  context.drawImage(bitmap, camera.x, camera.y, bitmap.width * camera.scale, bitmap.height * camera.scale);
}

function paintGrid(context: Context, camera: Camera, { clientWidth, clientHeight }: HTMLCanvasElement): void {
  let step = camera.scale;
  while (step < LEAST_GRID_STEP) step *= 8;
  const rule = (xs: number[], ys: number[], colour: string) => {
    context.fillStyle = colour;
    for (const x of xs) context.fillRect(Math.round(x), 0, 1, clientHeight);
    for (const y of ys) context.fillRect(0, Math.round(y), clientWidth, 1);
  };
  const every = (origin: number, length: number) =>
    Array.from({ length: length / step + 2 }, (_, i) => (origin % step) + i * step);
  rule(every(camera.x, clientWidth), every(camera.y, clientHeight), COLOURS.grid);
  rule([camera.x], [camera.y], COLOURS.axis);
}

/** With a dark edge, to stand out on any art. */
function stroke(context: Context, path: Path2D, colour: string, width: number): void {
  for (const [style, extra] of [[`${COLOURS.ink}b0`, width], [colour, 0]] as const) {
    context.strokeStyle = style;
    context.lineWidth = width + extra;
    context.stroke(path);
  }
}

function paintShape(context: Context, camera: Camera, shape: Json, colour: string, width: number): void {
  const toStage = new DOMMatrix([camera.scale, 0, 0, camera.scale, camera.x, camera.y]);
  for (const part of partsOf(shape)) {
    const figure = figureOf(part);
    const path = new Path2D();
    path.addPath(new Path2D(figure.path), toStage);
    context.fillStyle = `${colour}2b`;
    if (part.rings[0]?.kind !== 'line') context.fill(path, figure.fillRule);
    stroke(context, path, colour, width);
  }
}

function strokeLine(context: Context, camera: Camera, points: Point[], colour: string, width: number): void {
  stroke(context, new Path2D(linePath(points.map((point) => camera.toStage(point)), false)), colour, width);
}

function dots(context: Context, camera: Camera, points: Point[], radius: number, colour: string): void {
  context.fillStyle = colour;
  context.strokeStyle = COLOURS.ink;
  context.lineWidth = 1.5;
  for (const { x, y } of points.map((point) => camera.toStage(point))) {
    if (x < -radius || y < -radius || x > innerWidth || y > innerHeight) continue;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

function paintCrossings(context: Context, camera: Camera, crossings: Crossing[]): void {
  for (const crossing of crossings) {
    for (const edge of crossing.edges) strokeLine(context, camera, edge, COLOURS.fault, 3);
    const { x, y } = camera.toStage(crossing);
    const ring = new Path2D();
    ring.arc(x, y, 13, 0, 2 * Math.PI);
    stroke(context, ring, COLOURS.fault, 2);
    dots(context, camera, [crossing], 5, COLOURS.fault);
  }
}

function paintHandles(context: Context, stage: Stage): void {
  const { camera, pointer, selection } = stage;
  dots(context, camera, stage.handles.map(({ point }) => point), 4, COLOURS.white);
  const handle = pointer && stage.handleAt(pointer);
  const edge = pointer && !handle ? stage.edgeAt(pointer) : undefined;
  if (handle) dots(context, camera, [handle.point], 6, COLOURS.white);
  if (edge) dots(context, camera, [stage.snap(edge.point)], 5, COLOURS.outline);
  if (selection) dots(context, camera, [selection.point], 6.5, COLOURS.active);
}

function paintDraft(context: Context, stage: Stage): void {
  const { camera, draft } = stage;
  // A lifted finger is nowhere, so no line leads to it.
  const pointer = stage.isDrawingRing && !stage.isTouched ? stage.pointer : undefined;
  const isHole = (draft.length > 0 ? stage.history.entry?.draftTool : stage.tool) === 'hole';
  const colour = isHole ? COLOURS.hole : COLOURS.active;
  const closes = pointer !== undefined && stage.closesDraft(pointer);
  const line = pointer ? [...draft, closes ? draft[0] : stage.snap(pointer)] : draft;
  strokeLine(context, camera, line, colour, 2);
  const ahead = pointer ? crossingsAhead(draft, line[line.length - 1]) : [];
  paintCrossings(context, camera, [...crossingsInLine(draft), ...ahead]);
  dots(context, camera, line, 4, colour);
  dots(context, camera, draft.slice(0, 1), closes ? 8 : 5.5, COLOURS.white);
}

function paintProbe(context: Context, { camera, pointer, probe }: Stage, result: ProbeResult): void {
  if (!pointer) return;
  const colour = result.isHit ? COLOURS.fault : COLOURS.active;
  const { x, y } = camera.toStage(pointer);
  const half = probe.kind === 'point' ? 4 : (probe.size * camera.scale) / 2;
  const path = new Path2D();
  if (probe.kind === 'square') path.rect(x - half, y - half, 2 * half, 2 * half);
  else path.arc(x, y, half, 0, 2 * Math.PI);
  context.fillStyle = `${colour}55`;
  context.fill(path);
  stroke(context, path, colour, 2);
  dots(context, camera, result.points, 4.5, COLOURS.white);
}
