// Sprites that a swipe cuts into pieces. Each piece is a collider, and shows its own part of the picture.
import type { Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { Colour } from '../../game/view/palette';
import { element } from '../../site/page';
import { dashes } from '../marks';
import { addSprite, pathOfPolygons, type Piece } from '../pieces';
import { lines } from '../text';
import type { Scene, Table } from './scene';

/**
 * How fast a new piece drifts off, in the board's units a second, and how much of that is left a second
 * later.
 */
const [DRIFT_SPEED, DRIFT_LEFT] = [70, 0.02];
/** Each press of Space cuts through the middle, turned by this much from the last. */
const GOLDEN_ANGLE = 2.39996;

export function slice({ images }: Table): Scene {
  const world = new hitpoly.World();
  const pieces: Piece[] = [];
  const velocities = new Map<Piece, Point>();
  let blade: Point[] = [];
  let [cuts, wasSpaceDown] = [0, false];

  function restart(): void {
    world.clear();
    velocities.clear();
    cuts = 0;
    const ship = addSprite(world, images, 'ship0', 0, 0, 1);
    const others = [
      addSprite(world, images, 'ring', -205, -195, 0.6),
      addSprite(world, images, 'crystal', 215, -190, 0.6),
      addSprite(world, images, 'crescent', -205, 205, 0.55),
      addSprite(world, images, 'boulder', 205, 205, 0.6),
    ];
    pieces.splice(0, pieces.length, ship, ...others);
  }

  /** The pieces that take the place of `whole`, or `whole` itself if the line does not part it. */
  function split(whole: Piece, line: Point[]): Piece[] {
    const parts = whole.collider.slice(line);
    const centre = whole.collider.centroid();
    if (parts.length === 0 || !centre) return [whole];
    const placement = whole.collider.toJSON();
    whole.collider.remove();
    const { x, y } = velocities.get(whole) ?? { x: 0, y: 0 };
    velocities.delete(whole);
    return parts.map(({ shape, centroid }) => {
      const collider = world.add(shape, placement);
      const piece = { ...whole, collider, path: pathOfPolygons([shape]), isClipped: true };
      const angle = Math.atan2(centroid.y - centre.y, centroid.x - centre.x);
      velocities.set(piece, { x: x + Math.cos(angle) * DRIFT_SPEED, y: y + Math.sin(angle) * DRIFT_SPEED });
      return piece;
    });
  }

  function cut(line: Point[]): void {
    const after = pieces.flatMap((piece) => split(piece, line));
    if (after.length > pieces.length) cuts++;
    pieces.splice(0, pieces.length, ...after);
  }

  function drift(seconds: number): void {
    for (const [{ collider }, velocity] of velocities) {
      collider.moveTo(collider.x + velocity.x * seconds, collider.y + velocity.y * seconds);
      velocity.x *= DRIFT_LEFT ** seconds;
      velocity.y *= DRIFT_LEFT ** seconds;
    }
  }

  restart();
  element('restart', HTMLButtonElement).onclick = restart;
  return {
    world,
    pieces,
    steps: true,
    isSelfDriven: true,
    drag(start) {
      blade = [];
      return {
        to: (point) => (blade = [start, point]),
        end() {
          if (blade.length > 0 && (blade[1].x !== start.x || blade[1].y !== start.y)) cut(blade);
          blade = [];
        },
      };
    },
    frame(context, { seconds, keys, drawPieces }) {
      if (keys.has('Space') && !wasSpaceDown) {
        const [x, y] = [Math.cos(cuts * GOLDEN_ANGLE) * 1000, Math.sin(cuts * GOLDEN_ANGLE) * 1000];
        cut([{ x: -x, y: -y }, { x, y }]);
      }
      wasSpaceDown = keys.has('Space');
      drift(seconds);
      world.step();

      drawPieces();
      if (blade.length > 0) dashes(context, blade[0], blade[1], Colour.box);
      const area = pieces.reduce((sum, { collider }) => sum + collider.area(), 0);
      return [lines({ cuts, pieceCount: pieces.length, area: Math.round(area) })];
    },
  };
}
