// `readPosition` and `writePosition`, for nodes whose own position is their `x` and `y`.

import type { Point } from '../../js-glue/types';

export function readPosition(node: Point, out: Point): void {
  out.x = node.x;
  out.y = node.y;
}

export function writePosition(node: Point, { x, y }: Point): void {
  node.x = x;
  node.y = y;
}
