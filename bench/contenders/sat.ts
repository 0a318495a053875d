// `sat` on convex pieces, behind the same box test as plain JavaScript.

import SAT from 'sat';
import { behindBoxTest } from './boxed';
import { convexPieces } from './convex';

export const sat = behindBoxTest((outline) => {
  const toPolygon = (ring: number[][]) =>
    new SAT.Polygon(
      new SAT.Vector(),
      ring.map(([x, y]) => new SAT.Vector(x, y)),
    );
  const pieces = convexPieces(outline).map(toPolygon);
  const rect = new SAT.Box(new SAT.Vector(), 1, 1).toPolygon();
  // Turning is dear, so it waits until a box test passes.
  let wanted = 0;
  let current = 0;
  return {
    turn: (angle) => void (wanted = angle),
    hits(x, y, width, height) {
      if (wanted !== current) pieces.forEach((piece) => piece.setAngle((current = wanted)));
      // An upright rect's normals do not depend on its size, so one polygon serves for all.
      const corners = rect.calcPoints;
      corners[1].x = corners[2].x = width;
      corners[2].y = corners[3].y = height;
      rect.pos.x = x;
      rect.pos.y = y;
      for (let i = 0; i < pieces.length; i++) if (SAT.testPolygonPolygon(rect, pieces[i])) return true;
      return false;
    },
  };
});
