// The outlines of a shapes file, each read into a world once, when a sprite first shows its frame.

import type { World } from '../../js-glue/api';
import { HitpolyError } from '../../js-glue/errors';
import type { Shape } from '../../js-glue/types';
import type { Frame, PictureReader } from './engine';
import { findName } from './names';

/** What `npx hitpoly trace` writes. */
export interface ShapesFile {
  /** A frame whose shape is `null` hits nothing. */
  readonly shapes: { readonly [name: string]: Shape | null };
  readonly version?: number;
  /** The names of frames with nothing solid. */
  readonly blank?: readonly string[];
  /** Names by the ids that Cocos Creator gives to pictures and frames. */
  readonly uuids?: { readonly [uuid: string]: string };
  /** Aseprite's inner padding, which engines draw as a part of the frame. */
  readonly padding?: { readonly [name: string]: number };
}

/** A shape, or a shapes file from which the sprite's current frame chooses one. */
export type Outlines = Shape | ShapesFile;

export interface Outline {
  /** `null` hits nothing. */
  readonly shape: Shape | null;
  /** The size of the picture that it was traced from, or 0 if that is not known. */
  readonly width: number;
  readonly height: number;
  readonly padding: number;
}

/** `source` is the shape as the game gave it, since a shared shape has no `size`. */
export function outlineOf(shape: Shape | null, source: unknown = shape, padding = 0): Outline {
  const { size } = Object(source) as { size?: unknown };
  const [width, height] = Array.isArray(size) && size[0] > 0 && size[1] > 0 ? size : [0, 0];
  return { shape, width, height, padding };
}

export const NO_OUTLINE = outlineOf(null);

export function isShapesFile(outlines: unknown): outlines is ShapesFile {
  const { shapes, type } = Object(outlines) as Record<string, unknown>;
  // A tile map has `shapes` too.
  return type === undefined && typeof shapes === 'object' && shapes !== null;
}

function ownValue<Value>(
  table: { readonly [key: string]: Value } | undefined,
  key: string,
): Value | undefined {
  return table && Object.prototype.hasOwnProperty.call(table, key) ? table[key] : undefined;
}

export class FileOutlines {
  private readonly byObject = new WeakMap<object, Outline>();
  private readonly byAddress = new Map<string, Outline>();
  private readonly byName = new Map<string, Outline>();

  constructor(
    private readonly world: Pick<World, 'shape'>,
    private readonly file: ShapesFile,
  ) {
    if (file.version !== undefined && file.version !== 1) {
      throw new HitpolyError(
        'INVALID_FILE',
        `The shapes file is of version ${file.version}: update hitpoly.`,
      );
    }
  }

  of(frame: Frame | null | undefined, reader: PictureReader): Outline {
    if (!frame) return NO_OUTLINE;
    let outline = typeof frame === 'string' ? this.byAddress.get(frame) : this.byObject.get(frame);
    if (outline) return outline;
    outline = this.named(this.nameOf(frame, reader));
    if (typeof frame === 'string') this.byAddress.set(frame, outline);
    else this.byObject.set(frame, outline);
    return outline;
  }

  private nameOf(frame: Frame, reader: PictureReader): string {
    const { shapes, blank = [], uuids = {} } = this.file;
    const names = Object.keys(shapes).concat(blank.filter((name) => ownValue(shapes, name) === undefined));
    const uuid = reader.uuidOf ? reader.uuidOf(frame) : '';
    const byUuid = ownValue(uuids, uuid);
    if (byUuid !== undefined && names.includes(byUuid)) return byUuid;
    const frameNames = reader.namesOf(frame).filter(Boolean);
    const name = findName(names, frameNames, (each) => JSON.stringify(ownValue(shapes, each)));
    if (uuid && Object.values(uuids).includes(name)) {
      const problem = `The outline "${name}" is of another picture than "${frameNames[0]}" (${uuid})`;
      throw new HitpolyError('INVALID_ARGUMENT', `${problem}: trace the folder that holds both again.`);
    }
    return name;
  }

  private named(name: string): Outline {
    let outline = this.byName.get(name);
    if (!outline) {
      const shape = ownValue(this.file.shapes, name);
      outline = shape
        ? outlineOf(this.world.shape(shape), shape, ownValue(this.file.padding, name))
        : NO_OUTLINE;
      this.byName.set(name, outline);
    }
    return outline;
  }
}
