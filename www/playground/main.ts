// The playground page. The address's hash names the scene.
import { init } from 'hitpoly';
import { loadImages } from '../game/sprites';
import { element, loadImage, setUpPage } from '../site/page';
import { Board } from './board';
import { casts } from './scenes/casts';
import { contacts } from './scenes/contacts';
import { hits } from './scenes/hits';
import { rays } from './scenes/rays';
import { sliding } from './scenes/sliding';

const SCENES = new Map(Object.entries({ hits, contacts, casts, rays, sliding }));
const result = element('result', HTMLPreElement);

/** Shows the tab and the text of the scene in the address, and returns the scene. */
function chooseScene() {
  const asked = location.hash.slice(1);
  const name = SCENES.has(asked) ? asked : 'hits';
  for (const section of document.querySelectorAll('section')) section.hidden = section.dataset.scene !== name;
  for (const tab of document.querySelectorAll<HTMLAnchorElement>('#scenes a')) {
    if (tab.hash === `#${name}`) tab.setAttribute('aria-current', 'true');
    else tab.removeAttribute('aria-current');
  }
  return SCENES.get(name) ?? hits;
}

async function start(): Promise<void> {
  const [images] = await Promise.all([
    loadImages((path) => loadImage(`../${path}`)),
    init({ wasm: '../hitpoly.wasm' }),
  ]);
  const board = new Board(element('board', HTMLCanvasElement), images, chooseScene());
  addEventListener('hashchange', () => board.open(chooseScene()));
  const debug = element('debug', HTMLInputElement);
  let before = performance.now();
  const frame = () => {
    const now = performance.now();
    const answer = board.draw(Math.min((now - before) / 1000, 0.1), debug.checked);
    before = now;
    if (result.textContent !== answer) result.textContent = answer;
    requestAnimationFrame(frame);
  };
  frame();
}

setUpPage();
start().catch((error: unknown) => (result.textContent = String(error)));
