// A sword that turns so far in a frame that it would skip what stands between two of its poses.
import { hitpoly } from '../../game/library';
import type { Ring } from '../../game/sprites';
import { Colour } from '../../game/view/palette';
import { element } from '../../site/page';
import { dot } from '../marks';
import { pathOf, place } from '../pieces';
import { lines } from '../text';
import type { Scene } from './scene';

/** One side of it, from the pommel to the tip. It turns about the hand, at the origin. */
const EDGE: Ring = [
  [-30, 0],
  [-24, 9],
  [-16, 5],
  [26, 5],
  [30, 30],
  [40, 24],
  [42, 8],
  [220, 12],
  [256, 17],
  [305, 0],
];
const SWORD: Ring = [
  ...EDGE,
  ...EDGE.slice(1, -1)
    .reverse()
    .map(([x, y]) => [x, -y] as const),
];
const TARGETS = 240;
const TARGET_RADIUS = 6;
/** The swing is shown slowed down, and rests before the next. */
const [SECONDS_A_STEP, REST] = [1 / 20, 1.5];

export function sword(): Scene {
  const world = new hitpoly.World({ continuous: true });
  const [slider, sweeps] = [element('swing', HTMLInputElement), element('sweeps', HTMLInputElement)];
  const path = pathOf([SWORD]);
  const piece = place(world, SWORD, 0, 0, { name: 'sword', path, fill: '#cfd8ff', reach: 0 });
  const blade = (world.hero = piece.collider);
  // The golden angle spreads them evenly.
  const targets = Array.from({ length: TARGETS }, (_, i) => {
    const [distance, angle] = [290 * Math.sqrt(0.12 + (0.88 * i) / TARGETS), i * 2.39996];
    const [x, y] = [distance * Math.cos(angle), distance * Math.sin(angle)];
    return world.add({ type: 'circle', radius: TARGET_RADIUS }, { x, y, static: true });
  });
  let swing = { degrees: 0, poses: [0], struck: new Set<unknown>(), wait: 0 };
  const isOver = () => (swing.poses.length - 1) * swing.degrees >= 360;

  function beginSwing(): void {
    swing = { degrees: slider.valueAsNumber, poses: [0], struck: new Set(), wait: 0 };
    element('degrees', HTMLOutputElement).value = `${swing.degrees}°`;
    blade.sweepRotation = sweeps.checked;
    element('sweeps-in-code', HTMLElement).textContent = String(sweeps.checked);
    blade.rotation = 0;
    // The way back to the start is no part of a swing, and a frame with a teleport is not swept.
    blade.teleport(0, 0);
    world.step();
  }

  function turn(): void {
    blade.rotation = (Math.min(360, swing.poses.length * swing.degrees) * Math.PI) / 180;
    swing.poses.push(blade.rotation);
    world.step();
    for (const target of world.hits()) swing.struck.add(target);
    swing.wait += isOver() ? REST : SECONDS_A_STEP;
  }

  function drawPoses(context: CanvasRenderingContext2D): void {
    context.fillStyle = '#8e9be030';
    for (const rotation of swing.poses) {
      context.save();
      context.rotate(rotation);
      context.fill(path);
      context.restore();
    }
  }

  return {
    world,
    pieces: [piece],
    steps: true,
    isSelfDriven: true,
    frame(context, { seconds, drawPieces }) {
      swing.wait -= seconds;
      const isChanged = slider.valueAsNumber !== swing.degrees || sweeps.checked !== blade.sweepRotation;
      if (isChanged || (swing.wait <= 0 && isOver())) beginSwing();
      else if (swing.wait <= 0) turn();

      drawPoses(context);
      for (const target of targets)
        dot(context, target, swing.struck.has(target) ? Colour.hit : '#6f7ce0', TARGET_RADIUS);
      drawPieces();
      dot(context, blade, Colour.box, 12);
      const hits = swing.struck.size;
      return [lines({ hits: `${hits} / ${TARGETS}`, ...(isOver() && { missed: TARGETS - hits }) })];
    },
  };
}
