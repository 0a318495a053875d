// Figures of what comes from other programs: an engine's sprite, and a map from Tiled.

import type { Collider } from 'hitpoly';
import { attach, sync } from 'hitpoly/plain';
import { fromTiled } from 'hitpoly/tools';
import { centreOf, type Drawing, type Figure, point, required } from './drawing';
import { drawSprite, traceSprite } from './sprites';
import type { Colour } from './style';

const attachFigure: Figure = {
  title: {
    en: 'A sprite has moved and grown. sync lays its collider over it again',
    zh: '精灵移动并变大了，sync 让碰撞体重新贴合它',
  },
  height: 260,
  draw(drawing) {
    drawing.panels([false, true], (isSynced, world) => {
      const sprite = { x: 20, y: 112, width: 100, height: 100 };
      const outline = traceSprite('ship0');
      const collider = attach(world, sprite, outline);
      Object.assign(sprite, { x: 136, y: 44, width: 170, height: 170 });
      if (isSynced) sync(world);
      const [scaleX, scaleY] = required(outline.size).map((side) => sprite.width / side);
      drawSprite(drawing, 'ship0', world.add(outline, { x: sprite.x, y: sprite.y, scaleX, scaleY }));
      drawing.collider(collider, 'free', 'line');
      if (isSynced) {
        drawing.heading('sync(world)');
        drawing.caption({ en: 'The collider fits the sprite again', zh: '碰撞体重新贴合精灵' }, 'free');
      } else {
        drawing.heading({ en: 'The sprite has moved and grown', zh: '精灵移动并变大了' });
        drawing.caption({ en: 'Its collider is still at the old place', zh: '碰撞体还在原处' }, 'free');
      }
    });
  },
};
export { attachFigure as attach };

const TILE = 36;
const CORNER = point(16, 44);
/** Earth, a slope and a plank. */
const CELLS = [
  [0, 0, 0, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 0, 0, 0],
  [0, 3, 3, 0, 0, 0, 2, 1],
  [0, 0, 0, 0, 0, 2, 1, 1],
  [1, 1, 1, 1, 1, 1, 1, 1],
];
const PICTURES = [
  '',
  `<rect width="36" height="36" fill="#9a6a3c"/><path d="M5 9h7M21 15h8M10 27h8" stroke="#7a5029"/>`,
  `<polygon points="0,36 36,0 36,36" fill="#9a6a3c"/><path d="M2 35L35 2" stroke="#5cb85c"/>`,
  `<rect width="36" height="10" fill="#d9a25f"/><path d="M35 1v8M6 5h14" stroke="#9a6a3c"/>`,
];

const marked = (name: string) =>
  `<properties><property name="${name}" type="bool" value="true"/></properties>`;
const shaped = (id: number, points: string, properties = '') => `<tile id="${id}">
  ${properties}<objectgroup><object><polygon points="${points}"/></object></objectgroup>
</tile>`;

const MAP = `<map orientation="orthogonal" width="8" height="5" tilewidth="36" tileheight="36">
  <tileset firstgid="1" tilewidth="36" tileheight="36" tilecount="3" columns="3">
    ${shaped(0, '0,0 36,0 36,36 0,36')}
    ${shaped(1, '0,36 36,0 36,36')}
    ${shaped(2, '0,0 36,0 36,10 0,10', marked('oneWay'))}
  </tileset>
  <layer name="Ground" width="8" height="5"><data encoding="csv">${CELLS.join()}</data></layer>
  <objectgroup name="Objects">
    <object name="coin" x="240" y="30" width="24" height="24">${marked('sensor')}<ellipse/></object>
  </objectgroup>
</map>`;

function drawPictures(drawing: Drawing, coin: Collider): void {
  CELLS.forEach((ids, row) =>
    ids.forEach((id, column) => {
      const place = `translate(${CORNER.x + column * TILE} ${CORNER.y + row * TILE})`;
      const cell = `<rect class="rule thin" fill="none" width="${TILE}" height="${TILE}"/>`;
      drawing.markup(`<g transform="${place}">${cell}${PICTURES[id]}</g>`);
    }),
  );
  drawing.circle(centreOf(coin), 12, 'light', 'full');
  drawing.circle(centreOf(coin), 7, 'paper', 'thin');
}

/** In the colours of the command's own previews. */
function kindOf({ sensor, oneWay }: Collider): [word: string, Colour] {
  if (sensor) return ['sensor', 'answer'];
  return oneWay ? ['oneWay', 'mover'] : ['', 'hit'];
}

export const level: Figure = {
  title: {
    en: 'A map in Tiled becomes solid ground, a one-way plank and a sensor',
    zh: 'Tiled 里的地图变成实体地面、单向平台和传感器',
  },
  height: 270,
  draw(drawing) {
    drawing.panels([true, false], (showsPictures, world) => {
      const colliders = fromTiled(MAP).map(({ shape, options }) =>
        world.add(shape, { ...options, x: options.x + CORNER.x, y: options.y + CORNER.y }),
      );
      if (showsPictures) {
        drawPictures(drawing, required(colliders.find(({ sensor }) => sensor)));
        drawing.heading('cave.tmx');
        return drawing.caption({ en: 'What you draw in Tiled', zh: '你在 Tiled 里画的地图' });
      }
      for (const collider of colliders) {
        const [word, colour] = kindOf(collider);
        const middle = centreOf(collider).x;
        drawing.collider(collider, colour);
        const label = word || { en: 'solid', zh: '实体' };
        drawing.label(label, point(middle, word ? collider.bounds().y - 14 : CORNER.y + 3.5 * TILE), colour);
      }
      drawing.heading('levels.cave');
      const count = colliders.length;
      drawing.caption({ en: `${count} items, a collider each`, zh: `${count} 项，每项一个碰撞体` });
    });
  },
};
