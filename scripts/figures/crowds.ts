// Figures of crowds and routes.

import { along, type Figure, point } from './drawing';

const [WALLS, CROWD] = [1, 2];

export const separate: Figure = {
  title: {
    en: 'Enemies that chase one spot pile up, unless separate keeps them apart',
    zh: '追向同一点的敌人会叠在一起，separate 让它们彼此分开',
  },
  height: 270,
  draw(drawing) {
    const goal = point(160, 138);
    drawing.panels([false, true], (separates, world) => {
      // Each starts a golden angle round from the last, so that they come evenly from all sides.
      const crowd = Array.from({ length: 36 }, (_, i) => {
        const start = along(goal, point(Math.cos(i * 2.4), Math.sin(i * 2.4)), 120 + 2 * i);
        return world.add({ type: 'circle', radius: 12 }, { ...start, layer: CROWD });
      });
      for (let frame = 0; frame < 140; frame++) {
        for (const member of crowd) {
          const angle = Math.atan2(goal.y - member.y, goal.x - member.x);
          member.moveTo(member.x + Math.cos(angle), member.y + Math.sin(angle));
        }
        if (separates) world.separate(CROWD);
      }
      for (const member of crowd) {
        drawing.collider(member, member.hits({ minDepth: 2 }).length > 0 ? 'hit' : 'mover');
      }
      drawing.heading(separates ? 'world.separate(ENEMIES)' : { en: 'Without separate', zh: '不调用 separate' });
      const { length } = crowd;
      drawing.caption(
        separates
          ? { en: 'They stand shoulder to shoulder', zh: '它们肩并肩站开' }
          : { en: `${length} enemies pile up`, zh: `${length} 个敌人叠成一团` },
      );
    });
  },
};

export const route: Figure = {
  title: {
    en: 'A route keeps its radius from every wall, and passes by a gap that is too narrow',
    zh: '路径与每面墙都保持半径的距离，并绕开太窄的缝隙',
  },
  height: 280,
  draw(drawing, world) {
    world.addRect(20, 14, 600, 10);
    world.addRect(20, 256, 600, 10);
    world.addRect(150, 24, 26, 72);
    world.addRect(150, 116, 26, 84);
    world.add([[290, 256], [316, 100], [352, 84], [380, 256]]);
    world.add([[452, 24], [500, 24], [500, 150], [470, 170], [452, 150]]);
    drawing.solids(world);
    const [start, goal, radius] = [point(60, 90), point(576, 76), 16];
    const { points } = world.navigation({ solids: WALLS, radius }).path(start.x, start.y, goal.x, goal.y);
    drawing.circle(start, radius, 'mover');
    drawing.circle(goal, radius, 'mover', 'dashed');
    drawing.arrow(points, 'answer');
    drawing.label({ en: 'start', zh: '起点' }, along(start, point(0, -30)), 'mover');
    drawing.label({ en: 'goal', zh: '终点' }, along(goal, point(0, -30)), 'mover');
    drawing.label({ en: 'too narrow', zh: '太窄' }, point(184, 106), 'hit', 'start');
    drawing.label('nav.path()', point(540, 214), 'answer');
  },
};
