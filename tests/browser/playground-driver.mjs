// Opens the playground's scenes, and reads their answers.

import { sprites } from './screen.mjs';

export const sprite = (player, name) => sprites(player.screen, name)[0];
export const answer = (player) => player.page.locator('#result').textContent();
export const dragOnto = (player, from, to) => player.drag(from, to.x - from.x, to.y - from.y);

/** The read-out as an object, by its labels. */
export const figures = async (player) =>
  Object.fromEntries((await answer(player)).split('\n').map((line) => line.split(': ')));

export const sceneOpener = (open) => async (name, device) => {
  const player = await open('playground/', device);
  await player.page.getByRole('link', { name }).click();
  await player.page.locator('#scenes [aria-current]', { hasText: name }).waitFor();
  await player.frames(1);
  const { x, y, width, height } = await player.page.locator('canvas').boundingBox();
  const zoom = Math.min(width, height) / 680;
  /** From the scenes' coordinates to the page's. */
  const at = (across, down) => ({ x: x + width / 2 + across * zoom, y: y + height / 2 + down * zoom });
  return { player, at };
};
