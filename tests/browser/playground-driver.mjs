// Opens the playground's scenes, and reads their answers.

import { open } from './player.mjs';
import { sprites } from './screen.mjs';

export const sprite = (player, name) => sprites(player.screen, name)[0];
export const answer = (player) => player.page.locator('#result').textContent();
export const dragOnto = (player, from, to) => player.drag(from, to.x - from.x, to.y - from.y);

/** The read-out as an object, by its labels. */
export const figures = async (player) =>
  Object.fromEntries((await answer(player)).split('\n').map((line) => line.split(': ')));

export async function openScene(name, device) {
  const player = await open(`playground/#${name}`, device);
  const { x, y, width, height } = await player.page.locator('canvas').boundingBox();
  const zoom = Math.min(width, height) / 680;
  /** From the scenes' coordinates to the page's. */
  const at = (across, down) => ({ x: x + width / 2 + across * zoom, y: y + height / 2 + down * zoom });
  return { player, at };
}

/** Clicks a scene's tab, and plays that scene's first frame. */
export async function chooseTab(player, tab) {
  await tab.click();
  // The page hears of the new address a little later.
  await tab.and(player.page.locator('[aria-current]')).waitFor();
  await player.frames(1);
}
