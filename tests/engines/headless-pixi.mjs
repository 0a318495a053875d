// PixiJS's objects work in Node, but it reads `navigator` as it loads, and Node 20 has none.

globalThis.navigator ??= { userAgent: '' };

export const { Container, Sprite, Texture, TextureSource } = await import('pixi.js');
