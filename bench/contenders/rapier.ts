// Rapier, for queries alone: no bodies and no contacts, and a shape query for each convex piece.

import RAPIER from '@dimforge/rapier2d-compat';
import { alongRoute, type Contender, fall, type Outline, type Scene } from '../scenes';
import { convexPieces } from './convex';

export const loadRapier = (): Promise<void> => RAPIER.init();

function populate(scene: Scene, outline: Outline) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  const { sprites, xy } = scene;
  const rects = sprites.map(({ x, y, width, height }) =>
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x + width / 2, y + height / 2),
    ),
  );
  const pieces = convexPieces(outline).map(
    (piece) => new RAPIER.ConvexPolygon(Float32Array.from(piece.flat()), false),
  );
  const place = { x: 0, y: 0 };
  const found = new Set<number>();
  const note = (collider: RAPIER.Collider): boolean => Boolean(found.add(collider.handle));
  // Only a step brings its index up to date.
  world.step();
  return {
    move(): void {
      fall(scene);
      for (let i = 0; i < rects.length; i++) {
        place.x = xy[2 * i] + sprites[i].width / 2;
        place.y = xy[2 * i + 1] + sprites[i].height / 2;
        rects[i].setTranslation(place);
      }
      world.step();
    },
    countHits(x: number, y: number, angle: number): number {
      found.clear();
      place.x = x;
      place.y = y;
      for (const piece of pieces) world.intersectionsWithShape(place, angle, piece, note);
      return found.size;
    },
  };
}

function againstHero(scene: Scene, isStatic: boolean) {
  const { move, countHits } = populate(scene, scene.ship);
  return alongRoute(scene, (x, y) => {
    if (!isStatic) move();
    return countHits(x, y, 0);
  });
}

export const rapier: Contender = {
  dodge: (scene) => againstHero(scene, false),
  storm: (scene) => againstHero(scene, false),
  level: (scene) => againstHero(scene, true),
  shooter: (scene) => {
    const { move, countHits } = populate(scene, scene.enemyOutline);
    return () => {
      move();
      return scene.enemies.reduce(
        (hits, enemy) => hits + countHits(enemy.x, enemy.y, (enemy.angle += enemy.spin)),
        0,
      );
    };
  },
};
