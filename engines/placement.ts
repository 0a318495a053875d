// Lays one collider where a view says. It runs for every sprite in every frame, so no function here takes or
// returns a fraction: a JIT that does not inline the call would allocate one.

import { ROTATION, SCALE } from '../js-glue/abi';
import type { Collider } from '../js-glue/api';
import type { ColliderState } from '../js-glue/state';
import { applyRotation, Matrix } from './engine';
import type { View } from './engine';
import type { Outline } from './outlines';

const matrix = new Matrix();

export class Placement {
  /** @internal */
  protected readonly state: ColliderState<unknown>;
  /** Where the options of `attach` put the shape within the picture, if anywhere else. */
  private readonly inset: Matrix | undefined;
  // The axes last given to the collider, and what it made of them: a game or a restore may change that.
  private a = NaN;
  private b = NaN;
  private c = NaN;
  private d = NaN;
  private rotation = NaN;
  private scaleX = NaN;
  private scaleY = NaN;
  private skew = NaN;

  constructor(protected readonly collider: Collider<unknown>) {
    this.state = collider._state;
    this.inset = matrixOf(collider);
  }

  /** It leaves `view` in the shape's own space. */
  follow(view: View, outline: Outline): void {
    if (outline.shape === null) view.a = view.b = view.c = view.d = 0;
    else if (outline.width !== view.width || outline.height !== view.height) stretch(view, outline);
    if (this.inset !== undefined) applyInset(view, this.inset);

    const { collider } = this;
    // Read in place of the getters, for the reason above.
    const { settings } = this.state;
    if (settings.pivotX !== view.anchorX) collider.pivotX = view.anchorX;
    if (settings.pivotY !== view.anchorY) collider.pivotY = view.anchorY;
    if (!view.isPose) return this.followMatrix(view);
    if (settings.skew !== 0) collider.skew = 0;
    collider._setPose(view);
  }

  private followMatrix(view: View): void {
    const { collider } = this;
    const { at, settings } = this.state;
    let heap = collider._heap;
    // A sprite that has only moved needs no call into wasm.
    const hasSameAxes =
      view.a === this.a &&
      view.b === this.b &&
      view.c === this.c &&
      view.d === this.d &&
      heap[at + ROTATION] === this.rotation &&
      heap[at + SCALE] === this.scaleX &&
      heap[at + SCALE + 1] === this.scaleY &&
      settings.skew === this.skew;
    if (!hasSameAxes) {
      this.setAxes(view);
      heap = collider._heap;
    }
    // After `setMatrix` too, which rounds the position on its way to the corner and back.
    if (heap[at] !== view.e || heap[at + 1] !== view.f) collider.moveTo(view.e, view.f);
  }

  private setAxes({ a, b, c, d, e, f, anchorX, anchorY }: View): void {
    const { collider } = this;
    matrix.a = a;
    matrix.b = b;
    matrix.c = c;
    matrix.d = d;
    matrix.e = e - a * anchorX - c * anchorY;
    matrix.f = f - b * anchorX - d * anchorY;
    collider._setMatrix(matrix);
    const { at, settings } = this.state;
    const heap = collider._heap;
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.rotation = heap[at + ROTATION];
    this.scaleX = heap[at + SCALE];
    this.scaleY = heap[at + SCALE + 1];
    this.skew = settings.skew;
  }
}

/** The engine may have the picture at another size than it was traced at. */
function stretch(view: View, outline: Outline): void {
  if (!(outline.width > 0 && view.frame && view.width > 0 && view.height > 0)) return;
  const scaleX = view.width / outline.width;
  const scaleY = view.height / outline.height;
  view.a *= scaleX;
  view.b *= scaleX;
  view.c *= scaleY;
  view.d *= scaleY;
  view.anchorX /= scaleX;
  view.anchorY /= scaleY;
}

function applyInset(view: View, inset: Matrix): void {
  if (view.isPose) applyRotation(view);
  const { a, b, c, d } = view;
  const area = inset.a * inset.d - inset.b * inset.c;
  const x = view.anchorX - inset.e;
  const y = view.anchorY - inset.f;
  view.anchorX = area && (inset.d * x - inset.c * y) / area;
  view.anchorY = area && (inset.a * y - inset.b * x) / area;
  view.a = a * inset.a + c * inset.b;
  view.b = b * inset.a + d * inset.b;
  view.c = a * inset.c + c * inset.d;
  view.d = b * inset.c + d * inset.d;
}

/** The matrix of a collider's pose, unless that leaves its shape as it is. */
function matrixOf(collider: Collider<unknown>): Matrix | undefined {
  const { x, y, rotation, scaleX, scaleY, skew, pivotX, pivotY } = collider;
  if (!(x || y || rotation || skew || pivotX || pivotY) && scaleX === 1 && scaleY === 1) return undefined;
  const [cos, sin, lean] = [Math.cos(rotation), Math.sin(rotation), Math.tan(skew)];
  const [a, b, c, d] = [cos * scaleX, sin * scaleX, (cos * lean - sin) * scaleY, (sin * lean + cos) * scaleY];
  return { a, b, c, d, e: x - a * pivotX - c * pivotY, f: y - b * pivotX - d * pivotY };
}
