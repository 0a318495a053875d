import * as adapter from 'hitpoly/phaser';
import Phaser from 'phaser';

function preload() {
  this.load.image('ship', 'ship.png');
  this.load.atlas('atlas', 'atlas.png', 'atlas.json');
  this.load.spritesheet('walk', 'walk.png', { frameWidth: 96, frameHeight: 80 });
  const grid = { frameWidth: 96, frameHeight: 80, margin: 3, spacing: 2 };
  this.load.spritesheet('sheet', 'sheet.png', { ...grid, startFrame: 4 });
  this.load.image('rock', 'rock.png');
  this.load.image('block', 'block.png');
  this.load.image('ship@2x', 'ship@2x.png');
  this.load.atlas('turned', 'turned.png', 'turned.json');
  this.load.atlas('padded', 'padded.png', 'padded.json');
  this.load.atlasXML('xml', 'atlas.png', 'atlas.xml');
}

export async function start() {
  const scene = await new Promise((ready) => {
    const scene = { preload, create: () => ready(game.scene.scenes[0]) };
    const settings = { width: 400, height: 400, banner: false, audio: { noAudio: true } };
    const game = new Phaser.Game({ ...settings, type: Phaser.WEBGL, preserveDrawingBuffer: true, scene });
  });
  // Frames are drawn on request, as drawing them in software is slow.
  scene.game.loop.sleep();
  scene.anims.create({ key: 'walk', frames: scene.anims.generateFrameNumbers('walk') });

  scene.textures.get('ship@2x').source[0].resolution = 2;
  const nineSlice =
    (...args) =>
    () =>
      scene.add.nineslice(200, 200, ...args);
  const tileSprite =
    (...args) =>
    () =>
      scene.add.tileSprite(200, 200, ...args);
  /** Only its top-left 60 × 40 is painted. */
  const text = (resolution) => () => {
    const object = scene.add.text(200, 200, '', { fixedWidth: 120, fixedHeight: 70, resolution });
    object.context.fillStyle = '#fff';
    object.context.fillRect(0, 0, 60 * resolution, 40 * resolution);
    object.texture.source[0].update();
    return object;
  };
  const CORNER = { type: 'rect', width: 60, height: 40 };

  const cases = {
    'as it comes': ['ship', () => {}],
    'with an origin, turned and flipped': [
      'ship',
      (sprite) => sprite.setOrigin(0.3, 0.8).setFlipX(true).setScale(1.5, 1.2).setAngle(130),
    ],
    'flipped by scale and by flipY': [
      'ship',
      (sprite) => sprite.setOrigin(0.2).setFlipY(true).setScale(-1, 1.5),
    ],
    'flipped after setSize': ['ship', (sprite) => sprite.setSize(36, 20).setFlip(true, true)],
    'at a display size': ['ship', (sprite) => sprite.setDisplaySize(170, 60)],
    'trimmed and flipped': [
      'atlas ship.png',
      (sprite) => sprite.setOrigin(0.1, 0.7).setFlipX(true).setAngle(40),
    ],
    'with a pivot from its atlas': [
      'atlas rock.png',
      (sprite) => {
        Object.assign(sprite.frame, { customPivot: true, pivotX: 0.2, pivotY: 0.9 });
        sprite.setOriginFromFrame().setFlip(true, true);
      },
    ],
    'after a change of texture': ['ship', (sprite) => sprite.setTexture('atlas', 'rock.png')],
    'at the next frame of an animation': [
      'walk',
      (sprite) => sprite.play('walk').anims.nextFrame().anims.pause(),
    ],
    'from an XML atlas': ['xml rock', (sprite) => sprite.setOrigin(0.2, 0.6).setScale(1.5)],
    'from an XML atlas, flipped': ['xml ship', (sprite) => sprite.setFlip(true, true)],
    'from a sheet with a startFrame': ['sheet', () => {}],
    'at resolution 2': ['ship@2x', (sprite) => sprite.setAngle(20)],
    'at resolution 2, flipped': ['ship@2x', (sprite) => sprite.setOrigin(0.3).setFlip(true, true)],
    "with Aseprite's padding": ['padded padded', (sprite) => sprite.setFlipX(true)],
    "with Aseprite's padding, trimmed": ['padded padded-trimmed', (sprite) => sprite.setFlipY(true)],
    cropped: ['ship', (sprite) => sprite.setCrop(15, 10, 35, 40).setScale(2)],
    'cropped, trimmed and flipped': [
      'atlas ship.png',
      (sprite) => sprite.setCrop(25, 0, 60, 40).setFlip(true, true).setScale(2),
    ],
    'a flipped Text': [text(1), (object) => object.setOrigin(0.3).setFlip(true, true), CORNER],
    'a flipped Text at resolution 2': [
      text(2),
      (object) => object.setOrigin(0.3).setFlip(true, true),
      CORNER,
    ],
    'a nine-slice': [
      nineSlice('ship', undefined, 150, 100, 30, 30, 24, 20),
      (sprite) => sprite.setSize(300, 130).setOrigin(0.4, 0.7).setAngle(20),
    ],
    'a three-slice of a trimmed frame': [nineSlice('atlas', 'ship.png', 250, 0, 22, 14), () => {}],
    'a nine-slice that repeats its middle': [
      nineSlice('ship', undefined, 230, 140, 30, 30, 24, 20, true, true),
      () => {},
    ],
    'a nine-slice with a hand-written rect': [
      nineSlice('block', undefined, 300, 32, 8, 8, 8, 8),
      () => {},
      { type: 'rect', width: 300, height: 32 },
    ],
    'a solid TileSprite': [tileSprite(300, 32, 'block'), (sprite) => sprite.setAngle(30)],
    'a scrolled, scaled and flipped TileSprite': [
      tileSprite(300, 170, 'ship'),
      (sprite) => sprite.setTilePosition(140, -25).setTileScale(1.2, 0.9).setOrigin(0.45, 0.3).setFlipX(true),
    ],
    'a TileSprite of a trimmed frame': [tileSprite(200, 130, 'atlas', 'rock.png'), () => {}],
    'the only sprite in a Container': [
      () => scene.add.container(200, 200, [scene.add.sprite(30, -20, 'ship')]),
      (container) => container.setAngle(70),
    ],
    'in a Layer': ['ship', (sprite) => scene.add.layer([sprite])],
    'in moved, turned and stretched parents': [
      'ship',
      (sprite) => {
        const inner = scene.add.container(30, -20, [sprite.setPosition(20, -10).setAngle(50)]);
        inner.setSize(80, 50).setAngle(15);
        scene.add.container(180, 190, [inner]).setAngle(-25).setScale(-1.6, 0.9);
      },
    ],
  };

  const refusals = {
    'rotated in its atlas': ['turned rock.png', () => {}],
    'is a Rope': [() => scene.add.rope(200, 200, 'ship', null, 4), () => {}],
    'turns or flips its tiles': [tileSprite(300, 170, 'ship'), (sprite) => sprite.setTileScale(-1, 1)],
  };

  function clear() {
    for (const child of [...scene.children.list]) child.destroy();
  }

  const add = (parent, object) => (parent?.add(object), object);
  const kit = {
    clear,
    container: (parent) => add(parent, scene.add.container(0, 0)),
    sprite: (picture, parent) => add(parent, scene.add.sprite(0, 0, picture)),
    setScale: (object, scale) => object.setScale(scale),
    pools: [
      { put: (sprite) => sprite.setActive(false), take: (sprite) => sprite.setActive(true) },
      { put: (sprite, parent) => parent.remove(sprite), take: (sprite, parent) => parent.add(sprite) },
    ],
  };

  function create(picture) {
    clear();
    if (typeof picture === 'function') return picture();
    return scene.add.sprite(200, 200, ...picture.split(' '));
  }

  function overlay(sprite) {
    const graphics = scene.add.graphics();
    sprite.setVisible(false).parentContainer.add(graphics);
    return graphics;
  }

  const render = () => scene.game.step(performance.now(), 16);
  return { adapter, cases, refusals, create, overlay, kit, scene, render };
}
