// Where the space of a node's children is in the world.

import { copyMatrix, flatten, Matrix, multiply, poseToMatrix, Transform } from './transform';

export class Container {
  /** The transform as last read. `accept` flattens it. */
  readonly matrix = new Transform();
  /** The matrix at the `sync` before that read. */
  readonly previous = new Matrix();
  /** The last pass that found that it had turned or scaled, and not just moved. */
  axesChangedIn = -1;
  /** The axes as last read, before they were flattened. */
  private readonly axes = new Transform();
  /** Whether the axes are a rotation after two scales of one size, which skews no child. */
  private isUniform = false;
  /** Whether it is the world's own space, as the top of a scene and many a layer are. */
  private isIdentity = false;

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
    this.isIdentity = isPose && a === 1 && d === 1 && rotation === 0 && matrix.e === 0 && matrix.f === 0;
  }

  /** Takes a child's transform from this space into the world. */
  apply(child: Transform): void {
    if (this.isIdentity) return;
    if (!(child.isPose && this.isUniform)) {
      poseToMatrix(child);
      return multiply(this.matrix, child, child);
    }
    this.applyToMove(child);
    child.a *= this.axes.a;
    child.d *= this.axes.d;
  }

  /** As `apply`, for the position and the rotation alone. The rotation is right only if a pose stays one. */
  applyToMove(child: Transform): void {
    if (this.isIdentity) return;
    const { matrix, axes } = this;
    const { e, f, rotation } = child;
    child.e = matrix.a * e + matrix.c * f + matrix.e;
    child.f = matrix.b * e + matrix.d * f + matrix.f;
    child.rotation = axes.a === axes.d ? axes.rotation + rotation : axes.rotation - rotation;
  }
}
