// Where things go on a screen of any shape. The field is always upright. On an upright screen the labels
// lie over it, at its scale. On a wide one it is small, and they stand beside it at a scale of their own.
import type { Viewport } from './host';
import { FIELD_WIDTH } from './play/waves';

const MIN_FIELD_HEIGHT = 1100;
/** What the labels need on a wide screen. */
const WIDE = { height: 560, besideField: 430, greatestZoom: 0.7 };

/** Lengths are in the labels' units. */
export interface Layout {
  isWide: boolean;
  /** The host's units to one of the labels'. */
  zoom: number;
  /** What is left blank at each side, in the host's units. */
  margin: number;
  width: number;
  height: number;
  /** The first and last rows that are clear of the host's own furniture. */
  top: number;
  bottom: number;
  /** The field's left edge, and the size of one of its units. */
  fieldX: number;
  fieldScale: number;
}

export function layOut({ width, height, insetTop, insetBottom }: Viewport): Layout {
  const clearHeight = height - insetTop - insetBottom;
  // A canvas that is not laid out yet has no size.
  const fieldZoom = Math.max(0.01, Math.min(width / FIELD_WIDTH, clearHeight / MIN_FIELD_HEIGHT));
  const beside = (width - FIELD_WIDTH * fieldZoom) / 2;
  const wideZoom = Math.min(clearHeight / WIDE.height, beside / WIDE.besideField, WIDE.greatestZoom);
  const isWide = wideZoom > fieldZoom;
  const zoom = isWide ? wideZoom : fieldZoom;
  const rows = Math.max(MIN_FIELD_HEIGHT * fieldZoom, height) / zoom;
  return {
    isWide,
    zoom,
    margin: isWide ? 0 : beside,
    width: isWide ? width / zoom : FIELD_WIDTH,
    height: rows,
    top: insetTop / zoom,
    bottom: rows - insetBottom / zoom,
    fieldX: isWide ? beside / zoom : 0,
    fieldScale: fieldZoom / zoom,
  };
}

/** Runs `draw` in the field's units, and keeps it within the field. */
export function inField(context: CanvasRenderingContext2D, layout: Layout, draw: () => void): void {
  context.save();
  context.translate(layout.fieldX, 0);
  context.scale(layout.fieldScale, layout.fieldScale);
  context.beginPath();
  context.rect(0, 0, FIELD_WIDTH, layout.height / layout.fieldScale);
  context.clip();
  draw();
  context.restore();
}
