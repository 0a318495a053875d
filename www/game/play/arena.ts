// Keeps every body in two worlds, once as its outline and once as its box, so that the two can be compared.
// A game of your own needs only the first.
import type { Collider } from 'hitpoly';
import { hitpoly } from '../library';
import { forEverySolid, solids, type SolidName } from '../sprites';

export type Mode = 'outlines' | 'boxes';
const MODES: Mode[] = ['outlines', 'boxes'];

export const Layer = { hero: 1, rock: 2, pickup: 4, bullet: 8 };

/** The pictures have two pixels to each unit of the field, to stay sharp on dense screens. */
const SPRITE_SCALE = 0.5;

/** Where a picture is drawn: by its centre, turned, and mirrored if `flip` is -1. */
export interface Pose {
  sprite: SolidName;
  x: number;
  y: number;
  rotation: number;
  scale: number;
  flip: number;
}

export interface Body extends Pose {
  colliders: Record<Mode, Collider>;
}

export class Arena {
  readonly worlds = {
    outlines: new hitpoly.World({ continuous: true }),
    boxes: new hitpoly.World({ continuous: true }),
  };
  private readonly shapes = forEverySolid((name) => ({
    outlines: this.worlds.outlines.shape(solids[name].outline),
    boxes: this.worlds.boxes.shape(solids[name].box),
  }));
  readonly hero: Body;

  constructor(x: number, y: number) {
    this.hero = this.add('ship0', x, y, Layer.hero);
    for (const mode of MODES) {
      this.hero.colliders[mode].mask = Layer.rock | Layer.pickup;
      this.worlds[mode].hero = this.hero.colliders[mode];
    }
  }

  add(sprite: SolidName, x: number, y: number, layer: number): Body {
    const { width, height } = solids[sprite];
    const place = (mode: Mode) => {
      const options = { layer, pivotX: width / 2, pivotY: height / 2 };
      const collider = this.worlds[mode].add(this.shapes[sprite][mode], options);
      // Starts its path here, so that a bullet's very first move is swept too.
      collider.teleport(x, y);
      return collider;
    };
    const colliders = { outlines: place('outlines'), boxes: place('boxes') };
    const body = { sprite, x, y, rotation: 0, scale: SPRITE_SCALE, flip: 1, colliders };
    for (const mode of MODES) colliders[mode].data = body;
    return body;
  }

  /** Changes animation frame. The new picture must be the size of the old. */
  setSprite(body: Body, sprite: SolidName): void {
    if (body.sprite === sprite) return;
    body.sprite = sprite;
    for (const mode of MODES) body.colliders[mode].shape = this.shapes[sprite][mode];
  }

  /** Puts the body's colliders where it will be drawn. */
  sync(body: Body): void {
    for (const mode of MODES) {
      const collider = body.colliders[mode];
      collider.moveTo(body.x, body.y);
      collider.rotation = body.rotation;
      collider.scaleX = body.scale * body.flip;
      collider.scaleY = body.scale;
    }
  }

  /** Moves a body without its hitting anything on the way. */
  teleport(body: Body, x: number, y: number): void {
    Object.assign(body, { x, y });
    for (const mode of MODES) body.colliders[mode].teleport(x, y);
  }

  remove(body: Body): void {
    for (const mode of MODES) body.colliders[mode].remove();
  }

  step(): void {
    this.sync(this.hero);
    for (const mode of MODES) this.worlds[mode].step();
  }

  free(): void {
    for (const mode of MODES) this.worlds[mode].free();
  }
}
