// Where the space of a node's children is in the world.

import { copyMatrix, flatten, Matrix, multiply, poseToMatrix, Transform } from './transform';

export class Container {
  /** As last read, and flattened once it has been accepted. */
  readonly matrix = new Transform();
  /** The matrix at the `sync` before that read. */
  readonly previous = new Matrix();
  /** The last pass that found that it had turned or scaled, and not just moved. */
  axesChangedIn = -1;
  /** The axes as last read, before they were flattened. */
  private readonly axes = new Transform();
  /** Whether those are a rotation after two scales of one size, and so skew no child. */
  private isUniform = false;

  /** Takes in the transform that has just been read into `matrix`. */
  accept(pass: number): void {
    const { matrix, axes } = this;
    const { a, b, c, d, isPose, rotation } = matrix;
    const hasSameMatrix = a === axes.a && b === axes.b && c === axes.c && d === axes.d;
    if (!hasSameMatrix || isPose !== axes.isPose || rotation !== axes.rotation) this.axesChangedIn = pass;
    copyMatrix(matrix, axes);
    axes.isPose = isPose;
    axes.rotation = rotation;
    this.isUniform = isPose && Math.abs(a) === Math.abs(d);
    flatten(matrix);
  }

  /** Takes a child's transform from this space into the world. */
  apply(child: Transform): void {
    if (!(child.isPose && this.isUniform)) {
      poseToMatrix(child);
      return multiply(this.matrix, child, child);
    }
    this.applyToMove(child);
    child.a *= this.axes.a;
    child.d *= this.axes.d;
  }

  /** The same for the child's position alone, and for its rotation, which holds only if it stays a pose. */
  applyToMove(child: Transform): void {
    const { matrix, axes } = this;
    const { e, f, rotation } = child;
    child.e = matrix.a * e + matrix.c * f + matrix.e;
    child.f = matrix.b * e + matrix.d * f + matrix.f;
    child.rotation = axes.a === axes.d ? axes.rotation + rotation : axes.rotation - rotation;
  }
}
