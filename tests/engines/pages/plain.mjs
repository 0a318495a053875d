import * as adapter from 'hitpoly/plain';

export async function start() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 400, height: 400 });
  const ctx = document.body.appendChild(canvas).getContext('2d');
  const images = {};
  for (const name of ['ship', 'rock', 'block']) {
    images[name] = Object.assign(new Image(), { src: `${name}.png` });
    await images[name].decode();
  }
  let sprites = [];
  const set = (properties) => (sprite) => Object.assign(sprite, properties);

  const cases = {
    'as it comes': ['ship', set({})],
    'after a change of img': ['ship', set({ img: images.rock })],
    'at a negative width': ['ship', set({ width: -120 })],
    'with a hand-written shape': [
      'block',
      set({ width: 80, height: 50 }),
      { type: 'rect', width: 80, height: 50 },
    ],
    'at another size': ['ship', set({ x: 150, width: 170, height: 60 })],
  };

  const kit = {
    hasContainers: false,
    clear: () => (sprites = []),
    container() {},
    sprite(picture) {
      const img = images[picture];
      sprites.push({ x: 0, y: 0, width: img.width, height: img.height, visible: true, img });
      return sprites.at(-1);
    },
    pools: [{ put: set({ visible: false }), take: set({ visible: true }) }],
  };

  function create(picture) {
    kit.clear();
    return Object.assign(kit.sprite(picture), { x: 200, y: 200 });
  }

  function render() {
    ctx.clearRect(0, 0, 400, 400);
    for (const { img, x, y, width, height, visible } of sprites)
      if (visible) ctx.drawImage(img, x, y, width, height);
  }

  return { adapter, cases, refusals: {}, create, kit, render };
}
