// For engines whose world matrices are of the last render, or too coarse: the way from a sprite up through
// its parents. Each parent is read once in a `sync`, for all its children.

import { applyRotation, View } from './engine';
import type { Shared } from './engine';

/** Where a container is in the world. */
class Parent<Node extends object> {
  /** Always a matrix. */
  private readonly view = new View();
  /** Whether that is `rotation` after these scales, and they are of one size: it then skews no child. */
  private isEven = false;
  private scaleX = 1;
  private scaleY = 1;
  private readAt = -1;
  isInPlay = false;

  constructor(readonly reader: Descendant<Node>) {}

  /** Takes a child's view into the world. */
  carry(child: View, pass: number): void {
    if (this.readAt !== pass) this.read(pass);
    const { view, scaleX, scaleY } = this;
    const { e, f } = child;
    child.e = view.a * e + view.c * f + view.e;
    child.f = view.b * e + view.d * f + view.f;
    if (child.isPose && this.isEven) {
      child.rotation = scaleX === scaleY ? view.rotation + child.rotation : view.rotation - child.rotation;
      child.a *= scaleX;
      child.d *= scaleY;
    } else {
      this.carryAxes(child);
    }
  }

  private carryAxes(child: View): void {
    if (child.isPose) applyRotation(child);
    const { view } = this;
    const { a, b, c, d } = child;
    child.a = view.a * a + view.c * b;
    child.b = view.b * a + view.d * b;
    child.c = view.a * c + view.c * d;
    child.d = view.b * c + view.d * d;
  }

  private read(pass: number): void {
    const { view } = this;
    this.isInPlay = this.reader.readPlace(view);
    this.isEven = view.isPose && Math.abs(view.a) === Math.abs(view.d);
    this.scaleX = view.a;
    this.scaleY = view.d;
    if (view.isPose) applyRotation(view);
    this.readAt = pass;
  }
}

/** Reads a sprite or a container. */
export abstract class Descendant<Node extends object> {
  /** The last that it had, if it has ever had one. */
  protected parent: Parent<Node> | undefined = undefined;

  constructor(
    readonly node: Node,
    protected readonly shared: Shared,
  ) {}

  /** Fills the view's matrix or pose, for the node's own space. Returns whether the node is in play. */
  abstract readPlace(view: View): boolean;

  protected abstract readerOf(parent: Node): Descendant<Node>;

  /** Takes a view from the space of the node's parent into the world. Returns whether that is in play. */
  protected carryUp(view: View, container: Node): boolean {
    const last = this.parent;
    const parent = last !== undefined && last.reader.node === container ? last : this.adopt(container);
    parent.carry(view, this.shared.pass);
    return parent.isInPlay;
  }

  private adopt(container: Node): Parent<Node> {
    const parents = this.shared.parents as WeakMap<Node, Parent<Node>>;
    const parent = parents.get(container) || new Parent(this.readerOf(container));
    parents.set(container, parent);
    return (this.parent = parent);
  }
}
