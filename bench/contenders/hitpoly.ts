import type * as Library from '../../js-glue/entries/script';
import { alongRoute, type Contender, fall, type Scene } from '../scenes';

const BULLETS = 1;
const ENEMIES = 2;

export function hitpolyContender(continuous = false): Contender {
  const populate = (scene: Scene, options?: Library.ColliderOptions) => {
    const world = new hitpoly.World({ hero: scene.enemies.length > 0 ? null : scene.ship, continuous });
    return { world, rects: scene.sprites.map((s) => world.addRect(s.x, s.y, s.width, s.height, options)) };
  };
  /** Fetches each hit, as a game would. */
  const step = (world: Library.World, x: number, y: number): number => {
    let fetched = 0;
    for (let i = 0, count = world.step(x, y); i < count; i++) if (world.hitAt(i)) fetched++;
    return fetched;
  };
  return {
    dodge: (scene) => {
      const { height } = scene;
      const { world, rects } = populate(scene);
      const sprites = scene.sprites.map((s, i) => ({ x: s.x, y: s.y, speed: s.speed, collider: rects[i] }));
      const moveAll = (): void => {
        for (let i = 0; i < sprites.length; i++) {
          const sprite = sprites[i];
          const y = sprite.y + sprite.speed;
          sprite.collider.moveTo(sprite.x, (sprite.y = y > height ? y - height : y));
        }
      };
      const wrapByTeleport = (): void => {
        for (let i = 0; i < sprites.length; i++) {
          if (sprites[i].y < sprites[i].speed) sprites[i].collider.teleport(sprites[i].x, sprites[i].y);
        }
      };
      return alongRoute(scene, (x, y) => {
        moveAll();
        if (continuous) wrapByTeleport();
        return step(world, x, y);
      });
    },
    storm: (scene) => {
      const { world, rects } = populate(scene);
      const group = world.group(rects);
      return alongRoute(scene, (x, y) => {
        fall(scene);
        group.moveTo(scene.xy);
        return step(world, x, y);
      });
    },
    level: (scene) => {
      const { world } = populate(scene, { static: true });
      return alongRoute(scene, (x, y) => step(world, x, y));
    },
    shooter: (scene) => {
      const { world, rects } = populate(scene, { layer: BULLETS });
      const bullets = world.group(rects);
      const outline = world.shape(scene.enemyOutline);
      const { enemies } = scene;
      const colliders = enemies.map(({ x, y }) => world.add(outline, { x, y, layer: ENEMIES }));
      return () => {
        fall(scene);
        bullets.moveTo(scene.xy);
        for (let i = 0; i < enemies.length; i++) colliders[i].rotation = enemies[i].angle += enemies[i].spin;
        return world.pairs(BULLETS, ENEMIES).length;
      };
    },
  };
}
