// Lays one collider where a view says.

import type { Collider, Placement as Offset } from '../js-glue/api';
import type { View } from './engine';
import type { Outline } from './outlines';

export class Placement {
  /** Where the options of `attach` put the shape within the picture, if anywhere else. */
  private readonly offset: Offset | undefined;

  constructor(protected readonly collider: Collider<unknown>) {
    const pose = collider.toJSON();
    const { x, y, rotation, scaleX, scaleY, skew, pivotX, pivotY } = pose;
    const isIdentity = !(x || y || rotation || skew || pivotX || pivotY) && scaleX === 1 && scaleY === 1;
    this.offset = isIdentity ? undefined : pose;
  }

  /** It leaves `view` in the shape's own space. */
  follow(view: View, outline: Outline): void {
    if (outline.shape === null) view.a = view.b = view.c = view.d = 0;
    else if (outline.width !== view.width || outline.height !== view.height) stretch(view, outline);
    this.collider._place(view, this.offset);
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
