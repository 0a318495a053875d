// The canvas on which a scene's pieces are dragged and turned.
import type { Collider, Point } from 'hitpoly';
import type { Images } from '../game/sprites';
import { Touches } from '../game/touches';
import { Colour } from '../game/view/palette';
import { contextOf } from '../site/page';
import { Keys } from './keys';
import { dashes, dot } from './marks';
import { drawPiece, type Piece } from './pieces';
import type { Drag, ReadOut, Scene, Table } from './scenes/scene';

/** The board's shorter side, in the scenes' units. */
const SHORTER_SIDE = 680;
/** How far from a thing a press may land, in CSS pixels. */
const GRIP = 20;
/** What is dragged stays this far inside the board. */
const BORDER = 10;
/** A second's worth of each key. */
const NUDGES: Record<string, [dx: number, dy: number, turn: number] | undefined> = {
  ArrowLeft: [-260, 0, 0], ArrowRight: [260, 0, 0], ArrowUp: [0, -260, 0], ArrowDown: [0, 260, 0],
  KeyQ: [0, 0, -2.4], KeyE: [0, 0, 2.4],
};

const HANDLE_NUDGES: Record<string, [dx: number, dy: number] | undefined> = {
  KeyA: [-260, 0], KeyD: [260, 0], KeyW: [0, -260], KeyS: [0, 260],
};

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export class Board {
  private readonly context: CanvasRenderingContext2D;
  private readonly extent = { x: 0, y: 0 };
  private zoom = 1;
  private readonly keys = new Keys();
  private readonly touches = new Touches();
  private scene: Scene;
  private selected: Piece;
  private dragging: (Drag & { pointerId: number }) | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly images: Images,
    build: (table: Table) => Scene,
  ) {
    this.context = contextOf(canvas);
    this.fit();
    this.scene = build({ images, extent: this.extent });
    this.selected = this.scene.pieces[0];
    this.listen();
  }

  open(build: (table: Table) => Scene): void {
    this.dropDrags();
    this.scene.world.free();
    this.scene = build({ images: this.images, extent: this.extent });
    this.selected = this.scene.pieces[0];
  }

  /** Draws a frame, and returns the scene's answer. */
  draw(seconds: number, debug: boolean): ReadOut {
    const { context, scene, selected, extent } = this;
    if (this.fit()) this.gather();
    const keys = this.keys.take();
    for (const code of keys) {
      const nudge = NUDGES[code];
      if (nudge) this.nudge(nudge[0] * seconds, nudge[1] * seconds, nudge[2] * seconds);
      const handleNudge = HANDLE_NUDGES[code];
      if (handleNudge) this.nudgeHandle(handleNudge[0] * seconds, handleNudge[1] * seconds);
    }
    context.clearRect(-extent.x - 1, -extent.y - 1, extent.x * 2 + 2, extent.y * 2 + 2);
    const drawPieces = (marked: Collider[] = [], colour = Colour.hit) => {
      for (const piece of scene.pieces) {
        const calm = piece === selected ? Colour.outline : '#8e9be0';
        drawPiece(context, piece, marked.includes(piece.collider) ? colour : calm);
      }
    };
    const answer = scene.frame(context, { seconds, selected, keys, drawPieces });
    this.canvas.classList.toggle('hands-off', Boolean(scene.isSelfDriven && !scene.handle));
    this.canvas.classList.toggle('cutting', Boolean(scene.drag));
    if (debug) this.drawDebugView();
    if (!scene.isSelfDriven) {
      dashes(context, selected.collider, this.knob(), '#ffffff70');
      this.drawGrip(this.knob(), '#ffffff');
    }
    if (scene.handle) this.drawGrip(scene.handle, Colour.box);
    return answer;
  }

  private drawDebugView(): void {
    const { world, steps } = this.scene;
    // What `draw` shows as hits are those of the last step.
    if (!steps) {
      world.hero = this.selected.collider;
      world.step();
    }
    world.draw(this.context);
  }

  private drawGrip(point: Point, colour: string): void {
    dot(this.context, point, `${colour}30`, 14 / this.zoom);
    dot(this.context, point, colour, 7 / this.zoom);
  }

  /** Returns whether the board's size has changed. */
  private fit(): boolean {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    const isResized = canvas.width !== across || canvas.height !== down;
    if (isResized) [canvas.width, canvas.height] = [across, down];
    this.zoom = Math.min(width, height) / SHORTER_SIDE;
    Object.assign(this.extent, { x: width / this.zoom / 2, y: height / this.zoom / 2 });
    const scale = this.zoom * devicePixelRatio;
    this.context.setTransform(scale, 0, 0, scale, across / 2, down / 2);
    return isResized;
  }

  /** Brings back what a turn of the phone has left beyond the board's edge. */
  private gather(): void {
    const { scene } = this;
    this.dropDrags();
    if (scene.handle) Object.assign(scene.handle, this.onBoard(scene.handle, GRIP / this.zoom));
    for (const { collider } of scene.isSelfDriven ? [] : scene.pieces) {
      if (distance(collider, this.onBoard(collider)) === 0) continue;
      const { x, y } = this.onBoard(collider, GRIP / this.zoom);
      collider.moveTo(x, y);
      scene.move?.(collider, x, y);
    }
  }

  private dropDrags(): void {
    this.touches.clear();
    this.endDrag();
  }

  private endDrag(): void {
    this.dragging?.end?.();
    this.dragging = undefined;
  }

  private knob(): Point {
    const { collider: { x, y, rotation }, reach } = this.selected;
    return { x: x + Math.sin(rotation) * reach, y: y - Math.cos(rotation) * reach };
  }

  /** The nearest place where a finger can reach a thing: within the board, and not under a button. */
  private onBoard(place: Point, border = BORDER): Point {
    const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));
    const x = within(place.x, this.extent.x - border);
    const y = within(place.y, this.extent.y - border);
    return { x, y: Math.min(y, this.topOfButtonsAt(x)) };
  }

  /** The greatest y that is a grip clear of the buttons, which lie along the bottom of the board. */
  private topOfButtonsAt(x: number): number {
    const board = this.canvas.getBoundingClientRect();
    const pageX = board.left + (x + this.extent.x) * this.zoom;
    const tops = [...document.querySelectorAll('.pad button')]
      .map((button) => button.getBoundingClientRect())
      .filter(({ left, right, width }) => width > 0 && pageX > left - GRIP && pageX < right + GRIP)
      .map(({ top }) => (top - GRIP - board.top) / this.zoom - this.extent.y);
    return Math.min(...tops);
  }

  private pose(place: Point, rotation: number): void {
    const { collider } = this.selected;
    const { x, y } = this.onBoard(place);
    collider.rotation = rotation;
    if (this.scene.move) this.scene.move(collider, x, y);
    else collider.moveTo(x, y);
  }

  private nudge(dx: number, dy: number, turn: number): void {
    if (this.scene.isSelfDriven) return;
    const { x, y, rotation } = this.selected.collider;
    this.pose({ x: x + dx, y: y + dy }, rotation + turn);
  }

  private nudgeHandle(dx: number, dy: number): void {
    const { handle } = this.scene;
    if (handle) Object.assign(handle, this.onBoard({ x: handle.x + dx, y: handle.y + dy }));
  }

  /** The piece under a point, or else the nearest within a fingertip of it: a polyline has no inside. */
  private pieceAt({ x, y }: Point): Piece | undefined {
    const fingertip = this.scene.world.add({ type: 'circle', radius: 0.5 }, { x, y });
    const near = fingertip.near(GRIP / this.zoom);
    fingertip.remove();
    return near.flatMap((collider) => this.scene.pieces.filter((piece) => piece.collider === collider))[0];
  }

  /** What a drag from this point does. From an empty place, it moves the selected piece. */
  private grab(start: Point): (point: Point) => void {
    const { handle } = this.scene;
    const grips = (point: Point) => distance(start, point) < GRIP / this.zoom;
    if (handle && grips(handle)) return (point) => Object.assign(handle, this.onBoard(point));
    if (this.scene.isSelfDriven) return () => {};
    const turning = grips(this.knob());
    if (!turning) this.selected = this.pieceAt(start) ?? this.selected;
    const { collider } = this.selected;
    if (turning) return ({ x, y }) => this.pose(collider, Math.atan2(x - collider.x, collider.y - y));
    const [dx, dy] = [collider.x - start.x, collider.y - start.y];
    return ({ x, y }) => this.pose({ x: x + dx, y: y + dy }, collider.rotation);
  }

  private listen(): void {
    const { canvas, touches } = this;
    const placeOf = ({ offsetX, offsetY }: MouseEvent) => ({ x: offsetX, y: offsetY });
    const inScene = ({ x, y }: Point) => ({
      x: x / this.zoom - this.extent.x,
      y: y / this.zoom - this.extent.y,
    });
    const startDrag = (pointerId: number, place: Point) => {
      const start = inScene(place);
      this.dragging = { pointerId, ...(this.scene.drag?.(start) ?? { to: this.grab(start) }) };
    };
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      const place = placeOf(event);
      if (touches.press(event.pointerId, place)) startDrag(event.pointerId, place);
    });
    canvas.addEventListener('pointermove', (event) => {
      const from = touches.drag(event.pointerId, placeOf(event), performance.now());
      if (!from) return;
      if (this.dragging?.pointerId !== event.pointerId) startDrag(event.pointerId, from);
      this.dragging?.to(inScene(placeOf(event)));
    });
    canvas.addEventListener('lostpointercapture', (event) => {
      touches.release(event.pointerId);
      if (this.dragging?.pointerId === event.pointerId) this.endDrag();
    });
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.nudge(0, 0, event.deltaY / 600);
    }, { passive: false });
  }
}
