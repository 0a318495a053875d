import * as adapter from 'hitpoly/phaser';
import Phaser from 'phaser';

function preload() {
  this.load.image('ship', 'ship.png');
  this.load.atlas('atlas', 'atlas.png', 'atlas.json');
  this.load.spritesheet('walk', 'walk.png', { frameWidth: 96, frameHeight: 80 });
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

  function create(picture) {
    for (const child of [...scene.children.list]) child.destroy();
    return scene.add.sprite(200, 200, ...picture.split(' '));
  }

  function overlay(sprite) {
    const graphics = scene.add.graphics();
    sprite.setVisible(false).parentContainer.add(graphics);
    return graphics;
  }

  return { adapter, cases, create, overlay, scene, render: () => scene.game.step(performance.now(), 16) };
}
