// The canvas on which a scene's pieces are dragged and turned.
import { World, type Collider, type Point } from 'hitpoly';
import type { Images } from '../game/sprites';
import { Colour } from '../game/view/palette';
import { contextOf } from '../site/page';
import { dashes, dot } from './marks';
import { drawPiece, type Piece } from './pieces';
import type { Scene, Table } from './scenes/scene';

/** The board's shorter side, in the scenes' units. */
const SHORTER_SIDE = 680;
/** How far from a thing a press may land, in CSS pixels. */
const GRIP = 20;
const NUDGES: Record<string, [dx: number, dy: number, turn: number]> = {
  ArrowLeft: [-8, 0, 0], ArrowRight: [8, 0, 0], ArrowUp: [0, -8, 0], ArrowDown: [0, 8, 0],
  KeyQ: [0, 0, -0.1], KeyE: [0, 0, 0.1],
};

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export class Board {
  private readonly context: CanvasRenderingContext2D;
  private readonly extent = { x: 0, y: 0 };
  private zoom = 1;
  private world = new World();
  private scene: Scene;
  private selected: Piece;
  private dragging: { pointerId: number; to(point: Point): void } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly images: Images,
    build: (table: Table) => Scene,
  ) {
    this.context = contextOf(canvas);
    this.fit();
    this.scene = build({ world: this.world, images, extent: this.extent });
    this.selected = this.scene.pieces[0];
    this.listen();
  }

  open(build: (table: Table) => Scene): void {
    this.world.free();
    this.world = new World();
    this.scene = build({ world: this.world, images: this.images, extent: this.extent });
    this.selected = this.scene.pieces[0];
    this.dragging = undefined;
  }

  /** Draws a frame, and returns the scene's answer. */
  draw(seconds: number, debug: boolean): string {
    const { context, scene, selected, extent } = this;
    this.fit();
    context.clearRect(-extent.x - 1, -extent.y - 1, extent.x * 2 + 2, extent.y * 2 + 2);
    const drawPieces = (hit: Collider[] = []) => {
      for (const piece of scene.pieces) {
        const calm = piece === selected ? Colour.outline : '#8e9be0';
        drawPiece(context, piece, hit.includes(piece.collider) ? Colour.hit : calm);
      }
    };
    const answer = scene.frame(context, { seconds, selected, drawPieces });
    if (debug) this.world.draw(context);
    dashes(context, selected.collider, this.knob(), '#ffffff70');
    this.drawGrip(this.knob(), '#ffffff');
    if (scene.handle) this.drawGrip(scene.handle, Colour.box);
    return answer;
  }

  private drawGrip(point: Point, colour: string): void {
    dot(this.context, point, `${colour}30`, 14 / this.zoom);
    dot(this.context, point, colour, 7 / this.zoom);
  }

  private fit(): void {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    this.zoom = Math.min(width, height) / SHORTER_SIDE;
    Object.assign(this.extent, { x: width / this.zoom / 2, y: height / this.zoom / 2 });
    const scale = this.zoom * devicePixelRatio;
    this.context.setTransform(scale, 0, 0, scale, across / 2, down / 2);
  }

  private knob(): Point {
    const { collider: { x, y, rotation }, reach } = this.selected;
    return { x: x + Math.sin(rotation) * reach, y: y - Math.cos(rotation) * reach };
  }

  private onBoard({ x, y }: Point): Point {
    const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));
    return { x: within(x, this.extent.x), y: within(y, this.extent.y) };
  }

  private pose(place: Point, rotation: number): void {
    const { collider } = this.selected;
    const { x, y } = this.onBoard(place);
    collider.rotation = rotation;
    if (this.scene.move) this.scene.move(collider, x, y);
    else collider.moveTo(x, y);
  }

  /** The piece under a point, or else the nearest within a fingertip of it: a polyline has no inside. */
  private pieceAt({ x, y }: Point): Piece | undefined {
    const fingertip = this.world.add({ type: 'circle', radius: 0.5 }, { x, y });
    const near = fingertip.near(GRIP / this.zoom);
    fingertip.remove();
    return near.flatMap((collider) => this.scene.pieces.filter((piece) => piece.collider === collider))[0];
  }

  /** What a drag from this point does. From an empty place, it moves the selected piece. */
  private grab(start: Point): (point: Point) => void {
    const { handle } = this.scene;
    const grips = (point: Point) => distance(start, point) < GRIP / this.zoom;
    if (handle && grips(handle)) return (point) => Object.assign(handle, this.onBoard(point));
    const turning = grips(this.knob());
    if (!turning) this.selected = this.pieceAt(start) ?? this.selected;
    const { collider } = this.selected;
    if (turning) return ({ x, y }) => this.pose(collider, Math.atan2(x - collider.x, collider.y - y));
    const [dx, dy] = [collider.x - start.x, collider.y - start.y];
    return ({ x, y }) => this.pose({ x: x + dx, y: y + dy }, collider.rotation);
  }

  private listen(): void {
    const { canvas } = this;
    const pointOf = ({ offsetX, offsetY }: MouseEvent) => ({
      x: offsetX / this.zoom - this.extent.x,
      y: offsetY / this.zoom - this.extent.y,
    });
    const nudge = (dx: number, dy: number, turn: number) => {
      const { x, y, rotation } = this.selected.collider;
      this.pose({ x: x + dx, y: y + dy }, rotation + turn);
    };
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.dragging = { pointerId: event.pointerId, to: this.grab(pointOf(event)) };
    });
    canvas.addEventListener('pointermove', (event) => {
      if (this.dragging?.pointerId === event.pointerId) this.dragging.to(pointOf(event));
    });
    canvas.addEventListener('lostpointercapture', (event) => {
      if (this.dragging?.pointerId === event.pointerId) this.dragging = undefined;
    });
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      nudge(0, 0, event.deltaY / 600);
    }, { passive: false });
    canvas.addEventListener('keydown', (event) => {
      if (!(event.code in NUDGES) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      nudge(...NUDGES[event.code]);
    });
  }
}
