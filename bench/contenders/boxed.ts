// The loops of a careful hand-written game: a box test, and an exact test only where that passes.

import { alongRoute, type Contender, fall, type Outline, type Scene } from '../scenes';

export interface ExactTest {
  turn(angle: number): void;
  /** Whether the outline hits the rect, whose `x, y` are measured from the outline's position. */
  hits(x: number, y: number, width: number, height: number): boolean;
}

const extent = (outline: Outline, axis: number): number => Math.max(...outline.map((point) => point[axis]));

export function behindBoxTest(exactTest: (outline: Outline) => ExactTest): Contender {
  const hero = ({ ship }: Scene) => ({
    test: exactTest(ship),
    right: extent(ship, 0),
    bottom: extent(ship, 1),
  });
  /** For rects kept in arrays. */
  const scan = (scene: Scene, falls: boolean) => {
    const { test, right, bottom } = hero(scene);
    const { xy, speeds, height, sprites } = scene;
    const sizes = Float64Array.from(sprites.flatMap((sprite) => [sprite.width, sprite.height]));
    return alongRoute(scene, (heroX, heroY) => {
      let hits = 0;
      for (let i = 0, at = 1, count = speeds.length; i < count; i++, at += 2) {
        let y = xy[at];
        if (falls) xy[at] = y = (y += speeds[i]) > height ? y - height : y;
        y -= heroY;
        if (y < bottom && y + sizes[at] > 0) {
          const x = xy[at - 1] - heroX;
          if (x < right && x + sizes[at - 1] > 0 && test.hits(x, y, sizes[at - 1], sizes[at])) hits++;
        }
      }
      return hits;
    });
  };
  return {
    dodge: (scene) => {
      const { test, right, bottom } = hero(scene);
      const { sprites, height } = scene;
      return alongRoute(scene, (heroX, heroY) => {
        let hits = 0;
        for (let i = 0; i < sprites.length; i++) {
          const sprite = sprites[i];
          let y = sprite.y + sprite.speed;
          y = (sprite.y = y > height ? y - height : y) - heroY;
          if (y < bottom && y + sprite.height > 0) {
            const x = sprite.x - heroX;
            if (x < right && x + sprite.width > 0 && test.hits(x, y, sprite.width, sprite.height)) hits++;
          }
        }
        return hits;
      });
    },
    storm: (scene) => scan(scene, true),
    level: (scene) => scan(scene, false),
    shooter: (scene) => {
      const { xy, enemies, enemyOutline } = scene;
      const { width, height } = scene.sprites[0];
      const test = exactTest(enemyOutline);
      const radius = Math.max(...enemyOutline.map(([x, y]) => Math.hypot(x, y)));
      return () => {
        let hits = 0;
        fall(scene);
        for (let i = 0; i < enemies.length; i++) {
          const enemy = enemies[i];
          const [left, top] = [enemy.x - radius - width, enemy.y - radius - height];
          const [right, bottom] = [enemy.x + radius, enemy.y + radius];
          test.turn((enemy.angle += enemy.spin));
          for (let at = 0, end = xy.length; at < end; at += 2) {
            const x = xy[at];
            if (x > left && x < right && xy[at + 1] > top && xy[at + 1] < bottom) {
              if (test.hits(x - enemy.x, xy[at + 1] - enemy.y, width, height)) hits++;
            }
          }
        }
        return hits;
      };
    },
  };
}
