// Figures of slicing and digging.

import type { Shape } from 'hitpoly';
import { along, centreOf, type Figure, point, required } from './drawing';
import { addSprite, drawSprite } from './sprites';

export const slice: Figure = {
  title: {
    en: 'One line cuts a concave sprite into three pieces',
    zh: '一条线把凹形精灵切成三块',
  },
  height: 284,
  draw(drawing) {
    const line = [point(166, 46), point(138, 258)];
    drawing.panels([false, true], (isCut, world) => {
      const rock = addSprite(world, 'crescent', { x: 184, y: 152, scaleX: 0.42, scaleY: 0.42 });
      if (!isCut) {
        drawSprite(drawing, 'crescent', rock);
        drawing.arrow(line, 'answer');
        return drawing.heading('rock.slice(line)');
      }
      const pieces = rock.slice(line);
      const middle = centreOf(rock);
      pieces.forEach(({ shape, centroid }, index) => {
        const piece = world.add(shape, rock.toJSON());
        const outwards = along(centroid, middle, -1);
        const at = along(piece, outwards, 0.18);
        piece.moveTo(at.x, at.y);
        drawing.collider(piece, 'mover');
        drawing.label(String(index), along(centroid, outwards, 0.18), 'ink');
      });
      const { length } = pieces;
      drawing.heading({ en: `${length} pieces, largest first`, zh: `${length} 块，从大到小排列` });
    });
  },
};

export const dig: Figure = {
  title: {
    en: 'Brushes dig a crater and a tunnel out of the ground, and a character stands in the tunnel',
    zh: '笔刷在地面上挖出弹坑和隧道，角色站在隧道里',
  },
  height: 270,
  draw(drawing) {
    const brushes: Shape[] = [
      { type: 'circle', x: 250, y: 96, radius: 34 },
      { type: 'capsule', points: [[72, 90], [92, 166], [150, 192], [232, 192]], radius: 22 },
    ];
    drawing.panels([false, true], (isDug, world) => {
      const ground = world.add([[20, 230], [20, 100], [130, 84], [200, 100], [300, 92], [300, 230]]);
      if (!isDug) {
        drawing.collider(ground, 'solid');
        for (const brush of brushes) {
          const merged = required(world.add(brush).islands()[0]);
          drawing.collider(world.add(merged.shape), 'answer', 'dashed');
        }
        drawing.heading('ground.subtract(brush)');
        return drawing.caption({ en: 'Any shape can be a brush', zh: '任何形状都可以当笔刷' }, 'answer');
      }
      for (const brush of brushes) ground.subtract(brush);
      for (const { shape } of ground.islands()) drawing.polygon([shape.points, ...shape.holes], 'solid');
      const hero = world.addRect(196, 174, 18, 28);
      hero.walk(0, 100);
      drawing.collider(hero, 'mover');
      drawing.heading({ en: 'Still one collider', zh: '仍然是一个碰撞体' });
      drawing.caption({ en: 'Moves and rays see the holes at once', zh: '移动和射线立刻就能用上挖出的洞' });
    });
  },
};
