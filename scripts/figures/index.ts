// The manual's figures. Each sets up a small world, asks the library, and draws what it answers.

import { init, World } from 'hitpoly';
import { init as initTools } from 'hitpoly/tools';
import * as characters from './characters';
import * as crowds from './crowds';
import * as cutting from './cutting';
import { Drawing, type Figure } from './drawing';
import * as engines from './engines';
import * as moves from './moves';
import * as queries from './queries';
import * as shapes from './shapes';

const FIGURES: Record<string, Figure> = {
  ...shapes,
  ...queries,
  ...moves,
  ...characters,
  ...crowds,
  ...cutting,
  ...engines,
};

/** The text of each file of docs/images/, by its name. The figure `oneWay` gives `one-way.svg`. */
export async function drawAll(): Promise<Record<string, string>> {
  await Promise.all([init(), initTools()]);
  const files: Record<string, string> = {};
  for (const [key, figure] of Object.entries(FIGURES)) {
    const [drawing, world] = [new Drawing(figure), new World()];
    figure.draw(drawing, world);
    world.free();
    const name = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    files[`${name}.svg`] = drawing.svg('en');
    files[`${name}.zh-CN.svg`] = drawing.svg('zh');
  }
  return files;
}
