// Figures of slides and bounces, seen from above.

import { along, type Figure, point, required } from './drawing';

export const slide: Figure = {
  title: {
    en: 'A ball is asked to move into a wall, and slides along it',
    zh: '小球朝墙里移动，结果贴着墙滑动',
  },
  height: 250,
  draw(drawing, world) {
    world.add([[20, 230], [20, 206], [620, 126], [620, 230]]);
    drawing.solids(world);
    const [start, move] = [point(70, 52), point(440, 160)];
    const radius = 24;
    const ball = world.add({ type: 'circle', radius }, start);
    drawing.collider(ball, 'mover', 'dashed');
    const turn = along(start, move, required(ball.cast(move.x, move.y)).time);
    const { normal } = required(ball.moveAndSlide(move.x, move.y).touched[0]);
    drawing.circle(turn, radius, 'mover', 'dashed');
    drawing.collider(ball, 'mover');
    drawing.arrow([turn, along(start, move)], 'solid', 'dashed');
    drawing.label('dx, dy', along(start, point(move.x + 8, move.y)), 'ink', 'start');
    drawing.arrow([start, turn, ball], 'mover');
    drawing.label({ en: 'It ends here', zh: '最终位置' }, along(ball, point(0, -40)), 'mover');
    const tip = drawing.normal(along(turn, normal, radius), normal);
    drawing.label('touched[0].normal', along(tip, point(0, -12)), 'answer');
    drawing.label('ball.moveAndSlide(dx, dy)', point(616, 28), 'ink', 'end');
  },
};

export const bounce: Figure = {
  title: {
    en: 'One call bounces a ball off each wall that it meets',
    zh: '一次调用就让小球在沿途的每面墙上反弹',
  },
  height: 270,
  draw(drawing, world) {
    world.addRect(20, 44, 600, 14);
    world.addRect(20, 236, 600, 14);
    world.addRect(606, 58, 14, 178);
    drawing.solids(world);
    const start = point(56, 190);
    const ball = world.add({ type: 'circle', radius: 12 }, start);
    drawing.collider(ball, 'mover', 'dashed');
    const { bounces } = ball.moveAndBounce(660, -400);
    drawing.arrow([start, ...bounces, ball], 'mover');
    drawing.collider(ball, 'mover');
    bounces.forEach((impact, index) => {
      drawing.circle(impact, 12, 'mover', 'dashed');
      drawing.normal(impact.point, impact.normal);
      drawing.dot(impact.point, 'hit');
      drawing.label(`bounces[${index}]`, along(impact, point(-34, 0)), 'answer', 'end');
    });
    drawing.heading('ball.moveAndBounce(dx, dy)');
  },
};
