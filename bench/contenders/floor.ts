// The game's moving loop alone: what no library can go below.

import { alongRoute, type Contender, fall } from '../scenes';

export const floor: Contender = {
  dodge: (scene) => {
    const { sprites, height } = scene;
    return alongRoute(scene, () => {
      for (let i = 0; i < sprites.length; i++) {
        const sprite = sprites[i];
        const y = sprite.y + sprite.speed;
        sprite.y = y > height ? y - height : y;
      }
      return 0;
    });
  },
  storm: (scene) => alongRoute(scene, () => (fall(scene), 0)),
  level: (scene) => alongRoute(scene, () => 0),
  shooter: (scene) => () => {
    fall(scene);
    for (let i = 0; i < scene.enemies.length; i++) scene.enemies[i].angle += scene.enemies[i].spin;
    return 0;
  },
};
