import type { Collider, Point, World } from 'hitpoly';
import type { Images } from '../../game/sprites';
import type { Piece } from '../pieces';

/** What a scene is built on. The origin is the board's centre. */
export interface Table {
  images: Images;
  /** Half the board's width and height, which change with the window. Neither is under 340. */
  extent: Point;
}

/** Groups of lines, in the page's language. */
export type ReadOut = string[][];

/** What one drag on the board does. */
export interface Drag {
  to(point: Point): void;
  end?(): void;
}

/** One tab of the playground. */
export interface Scene {
  /** The board frees it when the tab is left. */
  world: World;
  /** One at least. The first starts out selected. */
  pieces: Piece[];
  /** A point of the scene's own that can be dragged, or moved by W, A, S and D. */
  handle?: Point;
  /** Whether `frame` calls `step`. If not, the debug view does, with the selected piece as hero. */
  steps?: boolean;
  /** Whether `frame` moves the pieces, as by `view.keys`. If so, the board neither drags nor turns them. */
  isSelfDriven?: boolean;
  /** Takes a dragged piece towards a place. By default it goes straight there. */
  move?(collider: Collider, x: number, y: number): void;
  /** Starts a drag of the scene's own, such as a cut. Without it, a drag moves a piece or the handle. */
  drag?(start: Point): Drag;
  /** Runs the scene's query, draws the answer over `drawPieces`, and returns it as text. */
  frame(context: CanvasRenderingContext2D, view: View): ReadOut;
}

export interface View {
  seconds: number;
  selected: Piece;
  /** The `KeyboardEvent.code` of each key that is down, on the keyboard or on the screen. */
  keys: ReadonlySet<string>;
  /** Draws every piece, and these in `colour`, which is that of a hit by default. */
  drawPieces(marked?: Collider[], colour?: string): void;
}
