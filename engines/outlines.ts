// The shapes of a file, each read into a world once, when a sprite first shows its frame.

import { HitpolyError } from '../js-glue/errors';
import type { Shape } from '../js-glue/types';
import type { World } from '../js-glue/world';
import { findKey } from './names';

/** What `npx hitpoly trace` writes. A frame whose shape is `null` hits nothing. */
export interface ShapesFile {
  readonly shapes: { readonly [name: string]: Shape | null };
  readonly version?: number;
}

/** @internal */
export interface Outline {
  /** `null` hits nothing. */
  readonly shape: Shape | null;
  /** The size of the picture that it was traced from, or 0 if that is not known. */
  readonly width: number;
  readonly height: number;
}

/** @internal */
export function outlineOf(shape: Shape | null, source: unknown = shape): Outline {
  const { size } = Object(source) as { size?: unknown };
  const [width, height] = Array.isArray(size) && size[0] > 0 && size[1] > 0 ? size : [0, 0];
  return { shape, width, height };
}

/** @internal */
export const NO_OUTLINE = outlineOf(null);

/** @internal */
export function isShapesFile(outlines: unknown): outlines is ShapesFile {
  const { shapes, type } = Object(outlines) as Record<string, unknown>;
  // A tile map has `shapes` too.
  return type === undefined && typeof shapes === 'object' && shapes !== null;
}

/** @internal */
export class FileOutlines {
  private readonly byFrame = new WeakMap<object, Outline>();
  private readonly byKey = new Map<string, Outline>();

  constructor(
    private readonly world: Pick<World, 'shape'>,
    private readonly file: ShapesFile,
    private readonly namesOf: (frame: object) => string[],
  ) {
    if (file.version !== undefined && file.version !== 1) {
      throw new HitpolyError(
        'INVALID_FILE',
        `The shapes file is of version ${file.version}: update hitpoly.`,
      );
    }
  }

  of(frame: object | null | undefined): Outline {
    return frame ? this.byFrame.get(frame) || this.find(frame) : NO_OUTLINE;
  }

  private find(frame: object): Outline {
    const key = findKey(Object.keys(this.file.shapes), this.namesOf(frame).filter(Boolean));
    const shape = this.file.shapes[key];
    const outline = this.byKey.get(key) || outlineOf(shape === null ? null : this.world.shape(shape), shape);
    this.byKey.set(key, outline);
    this.byFrame.set(frame, outline);
    return outline;
  }
}
