// The shape of the Box, Circle and Polygon colliders that were drawn on a node in Cocos Creator.

import { HitpolyError } from '../js-glue/errors';
import type { Point, Shape } from '../js-glue/types';
import type { Node } from './cocos-node';
import type { OutlineSource } from './shared/engine';
import { Vector } from './shared/transform';

/** A Collider2D of Creator 3, or a Collider or a PhysicsCollider of Creator 2. */
interface Component {
  readonly isValid: boolean;
  readonly enabled: boolean;
  readonly node: Node;
  /** A chain has none. */
  readonly offset?: Point;
  readonly size?: { readonly width: number; readonly height: number };
  readonly radius?: number;
  readonly points?: readonly Point[];
  /** Of a PhysicsChainCollider. */
  readonly loop?: boolean;
}

/** Every 2D collider has a `tag`, and no 3D collider has. */
function isCollider(value: unknown): value is Component {
  const component = Object(value) as object;
  return (
    'node' in component && 'tag' in component && ['size', 'radius', 'points'].some((key) => key in component)
  );
}

const collidersOn = (node: Node) => node._components.filter(isCollider);

/** In the node's space. */
function shapeOf({ offset, size, radius, points, loop }: Component): Shape | null {
  const { x, y } = offset || { x: 0, y: 0 };
  if (points) {
    const placed = points.map((point) => [point.x + x, point.y + y]);
    if (loop === undefined) return { type: 'polygon', points: placed };
    return { type: 'polyline', points: loop ? placed.concat([placed[0]]) : placed };
  }
  if (!size) return radius ? { type: 'circle', radius, x, y } : null;
  const [width, height] = [Math.abs(size.width), Math.abs(size.height)];
  return width && height ? { type: 'rect', x: x - width / 2, y: y - height / 2, width, height } : null;
}

/** The numbers that a shape is made from, as last read. Only the first `count` are current. */
class Numbers {
  private readonly values: number[] = [];
  private count = 0;
  hasChanged = true;

  begin(): void {
    this.count = 0;
  }

  add({ x, y }: Point): void {
    const { values, count } = this;
    if (values[count] !== x || values[count + 1] !== y) this.hasChanged = true;
    values[count] = x;
    values[count + 1] = y;
    this.count += 2;
  }
}

const pair = new Vector();

/** Follows the components' `enabled`, offsets and sizes, which animations often change. */
class ComponentSource implements OutlineSource {
  private readonly numbers = new Numbers();
  private shape: Shape | null = null;

  constructor(private readonly components: Component[]) {}

  read(): Shape | null {
    const { components, numbers } = this;
    numbers.begin();
    for (let i = 0; i < components.length; i++) this.addNumbers(components[i]);
    if (numbers.hasChanged) {
      const shapes = components.filter((each) => each.isValid && each.enabled).map(shapeOf);
      const parts = shapes.filter((shape): shape is Shape => shape !== null);
      this.shape = parts.length > 1 ? { type: 'compound', parts } : parts[0] || null;
      numbers.hasChanged = false;
    }
    return this.shape;
  }

  private addNumbers(component: Component): void {
    const { numbers } = this;
    const isOn = component.isValid && component.enabled;
    pair.x = isOn ? 1 : 0;
    pair.y = isOn && component.points ? component.points.length : 0;
    numbers.add(pair);
    if (!isOn) return;
    const { offset, size, radius = 0, points } = component;
    if (offset) numbers.add(offset);
    pair.x = size ? size.width : radius;
    pair.y = size ? size.height : 0;
    numbers.add(pair);
    for (let i = 0; points && i < points.length; i++) numbers.add(points[i]);
  }
}

/**
 * The source for a call of `attach` that gives no outlines, a collider component, or such a one's `points`.
 */
export function drawnColliders(sprite: object, node: Node, outlines: unknown): OutlineSource | undefined {
  if (outlines !== undefined && outlines !== null) {
    if (isCollider(outlines) && outlines.node !== node) {
      throw new HitpolyError('INVALID_ARGUMENT', 'outlines is a collider of another node: attach that node.');
    }
    const given = collidersOn(node).find((each) => each === outlines || each.points === outlines);
    return given && new ComponentSource([given]);
  }
  const components = isCollider(sprite) ? [sprite] : collidersOn(node);
  if (components.length > 0) return new ComponentSource(components);
  const children = node.children
    .filter((child) => collidersOn(child).length > 0)
    .map(({ name }) => `"${name}"`);
  const remedy =
    children.length > 0 ? `attach ${children.join(' or ')}` : 'add one, or pass a shape or a shapes file';
  const problem = `There are no outlines, and "${node.name}" has no Box, Circle or Polygon collider`;
  throw new HitpolyError('INVALID_ARGUMENT', `${problem}: ${remedy}.`);
}
