// The pictures, and the outlines that were traced from them at build time.
import { shapes, type Traced } from 'traced-outlines';

export const SOLIDS = [
  'ship0', 'ship1', 'ship2', 'ship3',
  'pebble', 'boulder', 'crescent', 'ring', 'crystal', 'wreck',
  'gem', 'heart', 'bolt', 'bullet',
] as const;
const SCENERY = ['sky', 'planet', 'flame', 'flash'] as const;

export type SolidName = (typeof SOLIDS)[number];
export type SpriteName = SolidName | (typeof SCENERY)[number];
export type Images = Record<SpriteName, CanvasImageSource>;
export type Ring = readonly (readonly [x: number, y: number])[];

/** A picture that can be hit, measured in its own pixels. */
export interface Solid {
  width: number;
  height: number;
  outline: Traced;
  /** The outline's rings, holes included, for drawing. */
  rings: Ring[];
  /** The tightest box round the art, which is the best that a box test can do. */
  box: Ring;
}

function ringsOf(shape: Traced): Ring[] {
  if (shape.type === 'polygon') return [shape.points, ...(shape.holes ?? [])];
  return shape.parts.reduce<Ring[]>((rings, part) => rings.concat(ringsOf(part)), []);
}

function measure(name: SolidName): Solid {
  const outline = shapes[name];
  if (!outline) throw new Error(`No outline was traced for ${name}.png.`);
  const rings = ringsOf(outline);
  const points = rings.reduce((all, ring) => all.concat(ring));
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  const [width, height] = outline.size;
  return { width, height, outline, rings, box: [[left, top], [right, top], [right, bottom], [left, bottom]] };
}

export function forEverySolid<T>(make: (name: SolidName) => T): Record<SolidName, T> {
  const made = {} as Record<SolidName, T>;
  for (const name of SOLIDS) made[name] = make(name);
  return made;
}

export const solids = forEverySolid(measure);

/** `onProgress` hears what share of them has come. */
export async function loadImages(
  load: (path: string) => Promise<CanvasImageSource>,
  onProgress: (share: number) => void,
): Promise<Images> {
  const images = {} as Images;
  const loadFrom = (folder: string) => async (name: SpriteName) => {
    images[name] = await load(`sprites/${folder}/${name}.png`);
    onProgress(Object.keys(images).length / (SOLIDS.length + SCENERY.length));
  };
  await Promise.all([...SOLIDS.map(loadFrom('solid')), ...SCENERY.map(loadFrom('scenery'))]);
  return images;
}
