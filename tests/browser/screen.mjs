// Reads the game as a player does, from what one frame drew: `{ texts, images }`, placed in CSS pixels.

import assert from 'node:assert/strict';

export const words = (screen) => screen.texts.map(({ text }) => text);

export const shows = (screen, text) => words(screen).includes(text);

export function placeOf(screen, text) {
  const found = screen.texts.find((drawn) => drawn.text === text);
  return found ?? assert.fail(`"${text}" is not among ${JSON.stringify(words(screen))}`);
}

/** The number drawn next after a label. */
export const figure = (screen, label) =>
  Number(words(screen)[screen.texts.indexOf(placeOf(screen, label)) + 1]);

export const sprites = (screen, name) => screen.images.filter((image) => image.name.startsWith(name));

/** The last three hearts drawn are the row of lives; a lost one is faint. */
export const lives = (screen) => sprites(screen, 'heart').slice(-3).filter(({ alpha }) => alpha === 1).length;

export const score = (screen) => Number(words(screen).find((text) => /^\d+$/.test(text)));

/** Source text that makes a page's or a host's `Math.random` the same on every run. */
export const seedRandom = (seed) => `{
  let state = ${seed};
  Math.random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 4294967296;
}`;
