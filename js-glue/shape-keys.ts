// Refuses a key that a shape would ignore, when it means something on another shape or on a collider.

import { HitpolyError } from './errors';
import { COLLIDER_KEYS } from './settings';

/** The keys that each type of shape reads. */
const SHAPE_KEYS: Record<string, string[] | undefined> = Object.assign(Object.create(null), {
  polygon: ['points', 'holes', 'fill'],
  rect: ['width', 'height', 'x', 'y'],
  circle: ['radius', 'x', 'y'],
  ellipse: ['radiusX', 'radiusY', 'x', 'y'],
  sector: ['radius', 'spread', 'direction', 'x', 'y'],
  capsule: ['points', 'radius'],
  polyline: ['points'],
  compound: ['parts'],
  tiles: ['columns', 'rows', 'tileWidth', 'tileHeight', 'cells', 'shapes'],
});

export const SHAPE_TYPES = Object.keys(SHAPE_KEYS);

export function checkShapeKeys(shape: Record<string, unknown>, type: unknown, name: string): void {
  const ownKeys = typeof type === 'string' ? SHAPE_KEYS[type] : undefined;
  if (!ownKeys) return;
  for (const key in shape) {
    if (key === 'type' || ownKeys.indexOf(key) >= 0) continue;
    const home = homeOf(key);
    if (home && shape[key] !== undefined) {
      throw new HitpolyError('INVALID_SHAPE', `${name}.${key} means nothing on type '${type}': ${home}.`);
    }
  }
}

/** Says where a key belongs, unless it means nothing anywhere. */
function homeOf(key: string): string | undefined {
  if (COLLIDER_KEYS.indexOf(key) >= 0)
    return `it belongs to the collider, as in world.add(shape, { ${key} })`;
  const types = SHAPE_TYPES.filter((type) => (SHAPE_KEYS[type] as string[]).indexOf(key) >= 0);
  return types.length > 0 ? `it belongs to type '${types.join("' or '")}'` : undefined;
}
