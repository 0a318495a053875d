// Figures of what a world can be asked: contacts, rays, casts, events and sight.

import { World } from 'hitpoly';
import { along, type Figure, point, required } from './drawing';

export const contact: Figure = {
  title: {
    en: 'A contact gives the points where two outlines cross, and the shortest move that parts them',
    zh: '接触信息给出两条轮廓的交点，以及让两者分开的最短位移',
  },
  height: 270,
  draw(drawing) {
    drawing.panels([false, true], (isPushed, world) => {
      const rock = world.add([[24, 222], [24, 196], [90, 190], [236, 106], [296, 130], [296, 222]]);
      const ball = world.add({ type: 'circle', radius: 44 }, { x: 160, y: 138 });
      const { points, normal, depth } = required(ball.contact(rock));
      drawing.collider(rock, 'solid');
      if (isPushed) {
        const start = point(ball.x, ball.y);
        drawing.collider(ball, 'mover', 'dashed');
        ball.pushOut();
        drawing.collider(ball, 'mover');
        drawing.arrow([start, ball], 'answer');
        drawing.heading('ball.pushOut()');
        return drawing.caption({ en: 'It moves by normal × depth', zh: '移动 normal × depth' });
      }
      drawing.collider(ball, 'mover');
      const deepest = along(ball, normal, -44);
      const surface = along(deepest, normal, depth);
      drawing.line([deepest, surface], 'hit');
      drawing.label('depth', along(deepest, point(8, 12)), 'hit', 'start');
      drawing.label('normal', along(drawing.normal(surface, normal), point(12, -10)), 'answer');
      for (const crossing of points) drawing.dot(crossing, 'ink');
      drawing.label('points', along(required(points[0]), point(-10, -8)), 'ink', 'end');
      drawing.heading('ball.contact(rock)');
      drawing.caption(`depth: ${depth.toFixed(1)}`, 'hit');
    });
  },
};

export const rayAndCast: Figure = {
  title: {
    en: 'A ray passes through a gap that stops the cast of a ball',
    zh: '射线能穿过的缝隙，却挡住了小球的投射',
  },
  height: 250,
  draw(drawing) {
    const [start, move] = [point(40, 128), point(256, 0)];
    const end = along(start, move);
    drawing.panels([true, false], (isRay, world) => {
      world.addRect(150, 50, 24, 64);
      world.addRect(150, 150, 24, 56);
      world.add([[222, 176], [270, 74], [284, 176]]);
      drawing.solids(world);
      const ball = world.add({ type: 'circle', radius: 24 }, start);
      const hit = required(
        isRay ? world.raycast(start.x, start.y, end.x, end.y, { ignore: ball }) : ball.cast(move.x, move.y),
      );
      const stop = along(start, move, hit.time);
      drawing.arrow([stop, end], 'solid', 'dashed');
      drawing.line([start, stop], 'mover');
      drawing.dot(start, 'mover');
      if (!isRay) {
        drawing.collider(ball, 'mover', 'dashed');
        ball.moveTo(stop.x, stop.y);
        drawing.collider(ball, 'mover');
      }
      const tip = drawing.normal(hit.point, hit.normal);
      drawing.label('normal', along(tip, isRay ? point(-4, -12) : point(-8, 28)), 'answer');
      drawing.dot(hit.point, 'hit');
      drawing.label('point', along(hit.point, isRay ? point(-10, 16) : point(-6, -20)), 'hit', 'end');
      drawing.heading(isRay ? 'world.raycast(x0, y0, x1, y1)' : 'ball.cast(dx, dy)');
      drawing.caption(`time: ${hit.time.toFixed(2)}`);
    });
  },
};

export const tunnelling: Figure = {
  title: {
    en: 'A fast bullet jumps a thin wall between two frames. Only a continuous world reports the hit',
    zh: '高速子弹在两帧之间越过了薄墙，只有连续世界会报告这次碰撞',
  },
  height: 220,
  draw(drawing) {
    drawing.panels([false, true], (continuous) => {
      const world = new World({ continuous });
      const wall = world.addRect(170, 52, 10, 116);
      const bullet = world.add({ type: 'circle', radius: 11 }, { x: 52, y: 122 });
      const start = point(bullet.x, bullet.y);
      world.hero = bullet;
      world.step();
      drawing.collider(bullet, 'mover', 'dashed');
      const isHit = world.step(268, 98) > 0;
      drawing.collider(wall, isHit ? 'hit' : 'solid');
      drawing.collider(bullet, 'mover');
      drawing.label({ en: 'last frame', zh: '上一帧' }, along(start, point(0, 28)), 'mover');
      drawing.label({ en: 'this frame', zh: '这一帧' }, along(bullet, point(0, 28)), 'mover');
      drawing.heading(`continuous: ${continuous}`);
      if (isHit) {
        const impact = required(bullet.impact(wall));
        const time = impact.time.toFixed(2);
        drawing.arrow([start, bullet], 'mover');
        drawing.dot(impact.point, 'hit', 5);
        drawing.caption({ en: `A hit, at time ${time}`, zh: `撞上了，time 为 ${time}` }, 'hit');
      } else drawing.caption({ en: 'No hit: it jumped the wall', zh: '没有碰撞：子弹跳过了墙' });
      world.free();
    });
  },
};

export const swing: Figure = {
  title: {
    en: 'A sword turns past an enemy within one frame. Only sweepRotation reports the hit',
    zh: '剑在一帧之内挥过了敌人，只有开启 sweepRotation 才会报告这次碰撞',
  },
  height: 260,
  draw(drawing) {
    const [hilt, length, from, to] = [point(120, 200), 150, -1.95, -0.1];
    const tipAt = (angle: number, reach = length) =>
      along(hilt, point(Math.cos(angle), Math.sin(angle)), reach);
    drawing.panels([false, true], (sweepRotation) => {
      const world = new World({ continuous: true });
      const blade = [[0, -5], [length - 16, -5], [length, 0], [length - 16, 5], [0, 5]];
      const sword = (world.hero = world.add(blade, { ...hilt, rotation: from, sweepRotation }));
      const enemy = world.add({ type: 'circle', radius: 16 }, tipAt(-0.9, 112));
      world.step();
      drawing.collider(sword, 'mover', 'dashed');
      sword.rotation = to;
      const isHit = world.step() > 0;
      drawing.collider(enemy, isHit ? 'hit' : 'solid');
      drawing.collider(sword, 'mover');
      drawing.dot(hilt, 'mover', 6);
      drawing.label({ en: 'last frame', zh: '上一帧' }, along(tipAt(from, 70), point(-14, 0)), 'mover', 'end');
      drawing.label({ en: 'this frame', zh: '这一帧' }, along(tipAt(to, 110), point(0, 20)), 'mover');
      drawing.heading(`sweepRotation: ${sweepRotation}`);
      if (isHit) {
        const impact = required(sword.impact(enemy));
        const time = impact.time.toFixed(2);
        const arc = Array.from({ length: 25 }, (_, i) => tipAt(from + ((to - from) * i) / 24));
        drawing.polygon([[hilt, ...arc]], 'mover', 'wash');
        drawing.dot(impact.point, 'hit', 5);
        drawing.caption({ en: `A hit, at time ${time}`, zh: `击中了，time 为 ${time}` }, 'hit');
      } else drawing.caption({ en: 'No hit: it jumped the enemy', zh: '没有碰撞：剑跳过了敌人' });
      world.free();
    });
  },
};

export const events: Figure = {
  title: {
    en: 'Over five steps a ball enters a zone, stays in it and exits',
    zh: '在五次 step 中，小球进入区域、停留，然后离开',
  },
  height: 220,
  draw(drawing, world) {
    const zone = world.addRect(28, 88, 72, 48, { layer: 2 });
    const ball = world.add({ type: 'circle', radius: 14 }, { x: 64 });
    const watch = world.watch(ball.layer, zone.layer);
    drawing.panels([60, 84, 110, 136, 162], (y, _, index) => {
      ball.y = y;
      world.step();
      const isHit = watch.pairs().length > 0;
      drawing.collider(zone, isHit ? 'hit' : 'solid');
      drawing.collider(ball, 'mover');
      drawing.heading({ en: `Step ${index + 1}`, zh: `第 ${index + 1} 步` });
      if (watch.entered().length > 0) drawing.caption('entered()', 'hit');
      else if (watch.exited().length > 0) drawing.caption('exited()', 'free');
      else drawing.caption(isHit ? { en: 'staying', zh: '停留' } : { en: 'apart', zh: '未接触' }, 'solid');
    });
  },
};

export const visibility: Figure = {
  title: {
    en: 'What a torch lights, and what a guard sees in a cone',
    zh: '火把照亮的范围，以及守卫在视锥里看到的范围',
  },
  height: 320,
  draw(drawing) {
    const torch = { eye: point(160, 174), options: { radius: 128 } };
    const guard = { eye: point(34, 190), options: { radius: 262, direction: -0.08, spread: 0.66 } };
    drawing.panels([torch, guard], ({ eye, options }, world) => {
      world.addRect(112, 110, 36, 36, { rotation: 0.3 });
      world.add({ type: 'circle', radius: 15 }, { x: 216, y: 150 });
      world.add([[176, 216], [230, 204], [206, 240]]);
      const seen = world.visibility(eye.x, eye.y, options);
      drawing.polygon([seen], 'light');
      drawing.solids(world);
      drawing.dot(eye, 'mover', 7);
      drawing.heading(`{ ${Object.keys(options).join(', ')} }`);
    });
  },
};
