// Affine transforms, as the adapters pass them round.
//
// `sync` runs these for every sprite in every frame and must make no garbage. A JIT allocates each fraction
// that it passes to a function that it has not inlined, so numbers travel in reused records.

/** As in `ctx.setTransform`. */
export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
}

/** A class, so that V8 keeps its fields as doubles whatever other `{ x, y }` objects in the game hold. */
export class Vector {
  x = 0;
  y = 0;
}

export const IDENTITY: Readonly<Matrix> = new Matrix();

/** Places a space by its anchor: the point `anchorX, anchorY` lands on `e, f`. */
export class Transform extends Matrix {
  anchorX = 0;
  anchorY = 0;
  /**
   * Whether the axes are the scales `a` and `d`, followed by `rotation`. A collider stores such a pose as
   * it is, whereas it has to decompose a matrix.
   */
  isPose = false;
  rotation = 0;
}

/** Turns a pose into the equal matrix. */
export function poseToMatrix(transform: Transform): void {
  if (!transform.isPose) return;
  const { a, d, rotation } = transform;
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  transform.a = cos * a;
  transform.b = sin * a;
  transform.c = -sin * d;
  transform.d = cos * d;
  transform.isPose = false;
}

/** Makes the transform a plain matrix, anchored at 0, 0. */
export function flatten(transform: Transform): void {
  poseToMatrix(transform);
  const { anchorX, anchorY } = transform;
  transform.e -= transform.a * anchorX + transform.c * anchorY;
  transform.f -= transform.b * anchorX + transform.d * anchorY;
  transform.anchorX = transform.anchorY = 0;
}

export function copyMatrix(from: Matrix, out: Matrix): void {
  out.a = from.a;
  out.b = from.b;
  out.c = from.c;
  out.d = from.d;
  out.e = from.e;
  out.f = from.f;
}

export function setIdentity(out: Transform): void {
  out.a = out.d = 1;
  out.b = out.c = out.e = out.f = out.anchorX = out.anchorY = out.rotation = 0;
  out.isPose = true;
}

/** Writes the matrix that applies `inner` and then `outer`. `out` may be either of them. */
export function multiply(outer: Matrix, inner: Matrix, out: Matrix): void {
  const { a, b, c, d, e, f } = outer;
  const { a: innerA, b: innerB, c: innerC, d: innerD, e: innerE, f: innerF } = inner;
  out.a = a * innerA + c * innerB;
  out.b = b * innerA + d * innerB;
  out.c = a * innerC + c * innerD;
  out.d = b * innerC + d * innerD;
  out.e = a * innerE + c * innerF + e;
  out.f = b * innerE + d * innerF + f;
}

/** Returns false, and writes nothing, if the matrix has no inverse. `out` may be the matrix. */
export function invert(matrix: Matrix, out: Matrix): boolean {
  const { a, b, c, d, e, f } = matrix;
  const determinant = a * d - b * c;
  if (!determinant) return false;
  out.a = d / determinant;
  out.b = -b / determinant;
  out.c = -c / determinant;
  out.d = a / determinant;
  out.e = (c * f - d * e) / determinant;
  out.f = (b * e - a * f) / determinant;
  return true;
}
