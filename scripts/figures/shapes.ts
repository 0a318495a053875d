// Figures of shapes, of where they come from and of how they are placed.

import type { Collider, Placement, Shape, TilesShape } from 'hitpoly';
import { along, centreOf, type Figure, point, required, WIDTH } from './drawing';
import { addSprite, drawSprite } from './sprites';

export const boxVsOutline: Figure = {
  title: {
    en: 'The boxes round a ship and a rock overlap, but their outlines do not',
    zh: '飞船和陨石的包围盒重叠了，但真实轮廓并没有碰到',
  },
  height: 300,
  draw(drawing) {
    drawing.panels([true, false], (usesBoxes, world) => {
      const rock = addSprite(world, 'crescent', { x: 160, y: 134, scaleX: 0.52, scaleY: 0.52 });
      const ship = addSprite(world, 'ship0', { x: 204, y: 142, rotation: -1.3, scaleX: 0.3, scaleY: 0.3 });
      drawSprite(drawing, 'crescent', rock);
      drawSprite(drawing, 'ship0', ship);
      const boxOf = (sprite: Collider) => world.add({ type: 'rect', ...sprite.bounds() });
      const [a, b] = usesBoxes ? [boxOf(rock), boxOf(ship)] : [rock, ship];
      const isHit = a.overlaps(b);
      const colour = isHit ? 'hit' : 'free';
      for (const collider of [a, b]) drawing.collider(collider, colour, 'line');
      const tested = usesBoxes ? { en: 'Boxes', zh: '包围盒' } : { en: 'Outlines', zh: '真实轮廓' };
      const outcome = isHit ? { en: 'hit!', zh: '撞上了！' } : { en: 'no hit', zh: '没碰到' };
      drawing.verdict({ en: `${tested.en}: ${outcome.en}`, zh: `${tested.zh}：${outcome.zh}` }, colour);
      a.intersect(b.shape, placementOf(b));
      drawing.collider(a, 'hit', 'wash');
    });
  },
};

const placementOf = ({ x, y, rotation, scaleX, scaleY, pivotX, pivotY, skew }: Collider): Placement =>
  ({ x, y, rotation, scaleX, scaleY, pivotX, pivotY, skew });

const CUP = [[30, 72], [58, 72], [58, 112], [102, 112], [102, 72], [130, 72], [130, 152], [30, 152]];

export const hitOrNot: Figure = {
  title: {
    en: 'Shapes hit if they overlap or one is inside the other, and not if they touch or one is in a notch',
    zh: '重叠或一个在另一个内部算碰撞；只是贴着或位于凹口里不算',
  },
  height: 200,
  draw(drawing) {
    const cases = [
      { name: { en: 'Overlapping', zh: '部分重叠' }, at: point(112, 56) },
      { name: { en: 'Wholly inside', zh: '完全在内部' }, at: point(46, 120) },
      { name: { en: 'Only touching', zh: '只是贴着' }, at: point(30, 48) },
      { name: { en: 'In a notch', zh: '在凹口里' }, at: point(68, 80) },
    ];
    drawing.panels(cases, ({ name, at }, world) => {
      const cup = world.add(CUP);
      const box = world.addRect(at.x, at.y, 24, 24);
      const isHit = box.overlaps(cup);
      drawing.collider(cup, 'solid');
      drawing.collider(box, isHit ? 'hit' : 'mover');
      drawing.heading(name);
      if (isHit) drawing.caption({ en: 'Hit', zh: '碰撞' }, 'hit');
      else drawing.caption({ en: 'No hit', zh: '不算碰撞' }, 'free');
    });
  },
};

const KINDS: Record<string, Shape> = {
  polygon: [[0, 0], [40, 22], [80, 0], [66, 66], [40, 48], [14, 66]],
  'polygon, holes': {
    type: 'polygon',
    points: [[18, 0], [58, 0], [76, 34], [58, 68], [18, 68], [0, 34]],
    holes: [[[38, 16], [56, 34], [38, 52], [20, 34]]],
  },
  rect: { type: 'rect', width: 78, height: 54 },
  circle: { type: 'circle', radius: 35 },
  ellipse: { type: 'ellipse', radiusX: 44, radiusY: 27 },
  sector: { type: 'sector', radius: 66, spread: 1.3, direction: -Math.PI / 2 },
  capsule: { type: 'capsule', points: [[0, 34], [46, 0]], radius: 17 },
  polyline: { type: 'polyline', points: [[0, 56], [22, 6], [48, 46], [82, 0]] },
  compound: {
    type: 'compound',
    parts: [
      [[0, 30], [36, 0], [72, 30]],
      { type: 'rect', x: 10, y: 30, width: 52, height: 24 },
      { type: 'circle', x: 20, y: 63, radius: 9 },
      { type: 'circle', x: 52, y: 63, radius: 9 },
    ],
  },
  tiles: {
    type: 'tiles',
    columns: 4,
    rows: 3,
    tileWidth: 22,
    tileHeight: 22,
    cells: [1, 0, 0, 0, 0, 0, 2, 1, 1, 1, 1, 1],
    shapes: { 2: [[0, 22], [22, 0], [22, 22]] },
  },
};

export const shapes: Figure = {
  title: { en: 'Every kind of shape', zh: '所有种类的形状' },
  height: 280,
  draw(drawing, world) {
    const columns = 5;
    Object.entries(KINDS).forEach(([name, shape], index) => {
      const at = point(((index % columns) + 0.5) * (WIDTH / columns), index < columns ? 62 : 190);
      const collider = world.add(shape);
      const centre = centreOf(collider);
      collider.moveTo(at.x - centre.x, at.y - centre.y);
      drawing.collider(collider, 'mover');
      drawing.label(name, along(at, point(0, 58)), 'ink');
    });
  },
};

const AXE = [
  [6, 0], [16, 0], [16, 10], [30, 10], [50, 0], [54, 20], [50, 42], [30, 28], [16, 28], [16, 76], [6, 76],
];

export const pivot: Figure = {
  title: {
    en: 'The pivot is the point of a shape that sits at x, y. The shape turns and scales about it',
    zh: '锚点是形状上位于 x, y 的那个点，形状绕它旋转和缩放',
  },
  height: 270,
  draw(drawing) {
    const handle = { pivotX: 11, pivotY: 66 };
    const cases = [{ pivotX: 0, pivotY: 0 }, handle, { rotation: 0.6 }, { scaleX: -1.4 }];
    const placed = { x: 72, y: 124 };
    drawing.panels(cases, (change, world, index) => {
      const axe = world.add(AXE, { ...placed, ...handle });
      if (index > 1) drawing.collider(axe, 'mover', 'dashed');
      Object.assign(axe, change);
      if (index < 2) {
        const picture = world.add({ type: 'rect', width: 56, height: 76 }, placementOf(axe));
        drawing.collider(picture, 'solid', 'thin');
      }
      drawing.collider(axe, 'mover');
      drawing.dot(axe, 'answer', 5);
      drawing.label('x, y', along(axe, point(-18, 0)), 'answer', 'end');
      Object.entries(change).forEach(([name, value], row) => {
        drawing.label(`${name}: ${value}`, point(80, 226 + row * 20), 'ink');
      });
    });
  },
};

export const tiles: Figure = {
  title: {
    en: 'The ids in cells become the squares and ramps of one collider',
    zh: 'cells 里的编号变成同一个碰撞体的方块和斜坡',
  },
  height: 250,
  draw(drawing) {
    const [columns, size] = [7, 40];
    const map: TilesShape = {
      type: 'tiles',
      columns,
      rows: 4,
      tileWidth: size,
      tileHeight: size,
      cells: [
        0, 0, 0, 0, 0, 0, 0,
        3, 3, 0, 0, 0, 2, 1,
        0, 0, 0, 0, 2, 1, 1,
        1, 1, 1, 1, 1, 1, 1,
      ],
      shapes: { 2: [[0, size], [size, 0], [size, size]], 3: { type: 'rect', width: size, height: 12 } },
    };
    drawing.panels([true, false], (showsIds, world) => {
      const level = world.add(map, { x: 20, y: 46 });
      const ball = world.add({ type: 'circle', radius: 22 }, { x: 100, y: 154 });
      const hit = showsIds ? [] : level.partsHit(ball);
      Array.from(map.cells).forEach((id, part) => {
        const corner = along(level, point(part % columns, Math.floor(part / columns)), size);
        const cell = world.addRect(corner.x, corner.y, size, size);
        drawing.collider(cell, 'rule', 'thin');
        if (showsIds) drawing.label(String(id), centreOf(cell), id === 0 ? 'solid' : 'mover');
        if (!hit.includes(part)) return;
        drawing.collider(cell, 'hit', 'wash');
        drawing.label(String(part), along(centreOf(cell), point(0, 6)), 'ink');
      });
      if (showsIds) {
        drawing.heading('cells');
        drawing.caption({ en: '0 is empty; 2 and 3 have shapes', zh: '0 表示空，2 和 3 有自己的形状' });
      } else {
        drawing.collider(level, 'solid');
        drawing.collider(ball, 'mover');
        drawing.heading({ en: 'One collider', zh: '一个碰撞体' });
        drawing.caption(`map.partsHit(ball): [${hit.join(', ')}]`, 'hit');
      }
    });
  },
};

export const trace: Figure = {
  title: {
    en: 'A picture, and its outline traced at two tolerances',
    zh: '一张图片，以及用两种容差描出的轮廓',
  },
  height: 270,
  draw(drawing) {
    drawing.panels([undefined, 1, 16], (tolerance, world) => {
      const ship = addSprite(world, 'ship0', { x: 107, y: 136, scaleX: 0.5, scaleY: 0.5 }, tolerance);
      drawing.markup(`<g opacity="${tolerance ? 0.25 : 1}">`);
      drawSprite(drawing, 'ship0', ship);
      drawing.markup('</g>');
      drawing.heading(tolerance ? `tolerance: ${tolerance}` : 'ship.png');
      if (!tolerance) return drawing.caption(`${2 * ship.pivotX} × ${2 * ship.pivotY} px`);
      const corners = required(ship.outline()[0]);
      drawing.collider(ship, 'mover', 'line');
      for (const corner of corners) drawing.dot(corner, 'answer', 2.6);
      drawing.caption({ en: `${corners.length} points`, zh: `${corners.length} 个点` }, 'answer');
    });
  },
};
