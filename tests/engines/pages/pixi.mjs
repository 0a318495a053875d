import * as adapter from 'hitpoly/pixi';
import * as pixi from 'pixi.js';

const { AnimatedSprite, Application, Assets, Container, Graphics, Sprite, TilingSprite, NineSlicePlane } =
  pixi;
const isVersion7 = pixi.VERSION.startsWith('7.');

/** In PixiJS 7, points such as `scale` cannot be assigned a plain number. */
const set = (properties) => (target) => {
  for (const [key, value] of Object.entries(properties)) {
    if (target[key]?.set) target[key].set(value.x ?? value, value.y ?? value);
    else target[key] = value;
  }
  return target;
};

export async function start() {
  const settings = { width: 400, height: 400, autoStart: false, preserveDrawingBuffer: true };
  const app = isVersion7 ? new Application(settings) : new Application();
  await app.init?.(settings);
  document.body.append(app.canvas ?? app.view);
  const pictures = ['ship.png', 'rock.png', 'block.png', 'ship@2x.png'];
  const loaded = await Assets.load([...pictures, 'atlas.json', 'turned.json', 'half.json', 'padded.json']);
  const { textures } = loaded['atlas.json'];
  const textureOf = (picture) => {
    const [file, frame] = picture.split(' ');
    return frame ? loaded[file].textures[frame] : loaded[file];
  };
  const tiling = (picture, width, height) => () =>
    isVersion7
      ? new TilingSprite(textureOf(picture), width, height)
      : new TilingSprite({ texture: textureOf(picture), width, height });
  const nineSlice = (picture, leftWidth, topHeight, rightWidth, bottomHeight) => () =>
    isVersion7
      ? new NineSlicePlane(textureOf(picture), leftWidth, topHeight, rightWidth, bottomHeight)
      : new pixi.NineSliceSprite({
          texture: textureOf(picture),
          leftWidth,
          topHeight,
          rightWidth,
          bottomHeight,
        });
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
    'at the next frame of an animation': [
      () => new AnimatedSprite([textures['ship.png'], textures['rock.png']], false),
      (sprite) => sprite.gotoAndStop(1),
    ],
    "with Aseprite's padding": ['padded.json padded', set({ anchor, scale: 1.5 })],
    "with Aseprite's padding, trimmed": ['padded.json padded-trimmed', set({ anchor, scale: 1.5 })],
    'a nine-slice': [
      nineSlice('ship.png', 30, 24, 30, 20),
      set({ x: 60, width: 300, height: 130, angle: 10 }),
    ],
    'a nine-slice at resolution 2': [
      nineSlice('ship@2x.png', 30, 24, 30, 20),
      set({ width: 190, height: 130 }),
    ],
    'a nine-slice narrower than its borders': [
      nineSlice('ship.png', 40, 24, 40, 20),
      set({ width: 60, height: 90, scale: 2 }),
    ],
    ...(isVersion7 || {
      'an anchored nine-slice of a trimmed frame': [
        nineSlice('atlas.json ship.png', 22, 18, 14, 10),
        set({ anchor, width: 200, height: 130 }),
      ],
    }),
    'a solid tiling sprite': [tiling('block.png', 300, 32), set({ anchor: 0.5, angle: 30 })],
    'a tiling sprite with a hand-written rect': [
      tiling('block.png', 300, 32),
      set({ anchor: 0.5 }),
      { type: 'rect', width: 300, height: 32 },
    ],
    'a scrolled and scaled tiling sprite': [
      tiling('ship.png', 250, 170),
      set({ anchor, tilePosition: { x: -140, y: 25 }, tileScale: { x: 1.2, y: 0.9 } }),
    ],
    'a tiling sprite whose tiles start at its anchor': [
      tiling('ship@2x.png', 250, 170),
      set({ anchor, [isVersion7 ? 'uvRespectAnchor' : 'applyAnchorToTexture']: true }),
    ],
    'the only sprite in a Container': [
      () => new Container().addChild(set({ x: 30, y: -20 })(new Sprite(loaded['ship.png']))).parent,
      set({ angle: 70 }),
    ],
    'in moved, turned and stretched parents': [
      'ship.png',
      (sprite) => {
        set({ anchor, angle: 50, x: 20, y: -10 })(sprite);
        set({ x: 150, y: 170, angle: -25, scale: { x: -1.6, y: 0.9 }, isRenderGroup: true })(sprite.parent);
        set({ x: 33, y: -12, scale: 1.1 })(app.stage);
      },
    ],
  };

  const refusals = {
    'turns or flips its tiles': [tiling('ship.png', 250, 170), set({ tileScale: { x: -1, y: 1 } })],
  };

  const clear = () => set({ x: 0, y: 0, scale: 1 })(app.stage).removeChildren();
  const kit = {
    clear,
    container: (parent = app.stage) => parent.addChild(new Container()),
    sprite: (picture, parent) => parent.addChild(set({ anchor: 0.5 })(new Sprite(loaded[`${picture}.png`]))),
    setScale: (node, scale) => node.scale.set(scale),
    pools: [
      { put: (sprite) => sprite.removeFromParent(), take: (sprite, parent) => parent.addChild(sprite) },
    ],
  };

  function create(picture) {
    const sprite = typeof picture === 'function' ? picture() : new Sprite(textureOf(picture));
    clear();
    return app.stage.addChild(new Container()).addChild(Object.assign(sprite, { x: 200, y: 200 }));
  }

  function overlay(sprite) {
    sprite.visible = false;
    return sprite.parent.addChild(new Graphics());
  }

  return { adapter, cases, refusals, create, overlay, kit, render: () => app.render() };
}
