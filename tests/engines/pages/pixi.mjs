import * as adapter from 'hitpoly/pixi';
import { AnimatedSprite, Application, Assets, Container, Graphics, Sprite } from 'pixi.js';

export async function start() {
  const app = new Application();
  await app.init({ width: 400, height: 400, autoStart: false, preserveDrawingBuffer: true });
  document.body.append(app.canvas);
  const loaded = await Assets.load(['ship.png', 'ship@2x.png', 'atlas.json', 'turned.json', 'half.json']);
  const { textures } = loaded['atlas.json'];
  const set = (properties) => (sprite) => Object.assign(sprite, properties);
  const anchor = { x: 0.3, y: 0.8 };

  const cases = {
    'as it comes': ['ship.png', set({})],
    'anchored, turned and flipped': ['ship.png', set({ anchor, angle: 130, scale: { x: -1.5, y: 1.2 } })],
    'with a pivot': ['ship.png', set({ anchor, pivot: { x: 20, y: -15 }, angle: -70 })],
    'with an origin': ['ship.png', set({ origin: { x: 60, y: 10 }, angle: 100, scale: 1.4 })],
    skewed: ['ship.png', set({ anchor, skew: { x: 0.5, y: -0.2 }, angle: 20 })],
    'at a width and height': ['ship.png', set({ width: 170, height: 60 })],
    'at resolution 2': ['ship@2x.png', set({ anchor, pivot: { x: 9, y: 5 }, angle: 40 })],
    trimmed: ['atlas.json ship.png', set({ anchor, angle: 40, scale: { x: 1, y: -1 } })],
    'turned in its atlas': ['turned.json rock.png', set({ anchor, angle: 40 })],
    'from an atlas of scale 0.5': ['half.json ship.png', set({ anchor, angle: 40 })],
    'after a change of texture': ['ship.png', set({ anchor, texture: textures['rock.png'] })],
    'at the next frame of an animation': ['animation', (sprite) => sprite.gotoAndStop(1)],
    'in moved, turned and stretched parents': [
      'ship.png',
      (sprite) => {
        Object.assign(sprite, { anchor, angle: 50, x: 20, y: -10 });
        Object.assign(sprite.parent, { x: 150, y: 170, angle: -25, scale: { x: -1.6, y: 0.9 } });
        Object.assign(sprite.parent, { isRenderGroup: true });
        Object.assign(app.stage, { x: 33, y: -12, scale: 1.1 });
      },
    ],
  };

  function create(picture) {
    const [file, frame] = picture.split(' ');
    const sprite =
      picture === 'animation'
        ? new AnimatedSprite([textures['ship.png'], textures['rock.png']], false)
        : new Sprite(frame ? loaded[file].textures[frame] : loaded[file]);
    Object.assign(app.stage, { x: 0, y: 0, scale: 1 }).removeChildren();
    return app.stage.addChild(new Container()).addChild(Object.assign(sprite, { x: 200, y: 200 }));
  }

  function overlay(sprite) {
    sprite.visible = false;
    return sprite.parent.addChild(new Graphics());
  }

  return { adapter, cases, create, overlay, render: () => app.render() };
}
