// The library's main job, as one function that any host can be handed as text.

/** Drops rects on a U-shaped hero, and makes one mistake. Returns JSON, which crosses realms unchanged. */
export function mainJob({ World, HitpolyError }) {
  const hero = [[0, 0], [30, 0], [30, 100], [70, 100], [70, 0], [100, 0], [100, 130], [0, 130]];
  const world = new World({ hero });
  world.addRect(40, 20, 20, 20, { data: 'in the notch' });
  world.addRect(30, 40, 40, 60, { data: 'fills the notch' });
  world.addRect(100, 0, 10, 10, { data: 'shares an edge' });
  world.addRect(29.5, 40, 10, 10, { data: 'half a pixel in' });
  world.addRect(5, 5, 10, 10, { data: 'wholly inside' });
  world.addRect(-10, -10, 120, 150, { data: 'swallows the hero' });
  world.addRect(0, 0, 30, 130, { data: 'inside, on shared edges' });
  const rock = world.add([[0, 0], [10, 0], [5, 10]], { x: 500, y: 500, data: '陨石' });
  const names = () => world.hits().map((collider) => collider.data);

  const first = { count: world.step(0, 0), names: names() };
  let mistake;
  try {
    rock.moveTo('左边🚀', 0);
  } catch (error) {
    mistake = [error instanceof HitpolyError, error.code, error.message.includes('左边🚀')];
  }
  rock.moveTo(1005, 20);
  const second = { count: world.step(1000, 0), name: world.hitAt(0).data };
  world.free();
  return JSON.stringify({ first, mistake, second });
}

export const MAIN_JOB_RESULT = JSON.stringify({
  first: {
    count: 4,
    names: ['half a pixel in', 'wholly inside', 'swallows the hero', 'inside, on shared edges'],
  },
  mistake: [true, 'INVALID_ARGUMENT', true],
  second: { count: 1, name: '陨石' },
});
