import type { Collider, Point, World } from 'hitpoly';
import type { Images } from '../../game/sprites';
import type { Piece } from '../pieces';

/** What a scene is built on. The origin is the board's centre. */
export interface Table {
  world: World;
  images: Images;
  /** Half the board's width and height, which change with the window. */
  extent: Point;
}

/** One tab of the playground. */
export interface Scene {
  /** The first starts out selected. */
  pieces: Piece[];
  /** A point of the scene's own that can be dragged. */
  handle?: Point;
  /** Takes a dragged piece towards a place. By default it goes straight there. */
  move?(collider: Collider, x: number, y: number): void;
  /** Asks the scene's question, draws the answer over `drawPieces`, and returns it as text. */
  frame(context: CanvasRenderingContext2D, view: View): string;
}

export interface View {
  seconds: number;
  selected: Piece;
  /** Draws every piece, and these in the colour of a hit. */
  drawPieces(hit?: Collider[]): void;
}
