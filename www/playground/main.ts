// The playground page. The address's hash names the scene.
import { loadLibrary } from '../game/library';
import { loadImages } from '../game/sprites';
import { element, importJsBuild, loadImage, setUpPage } from '../site/page';
import { Board } from './board';
import { bounce } from './scenes/bounce';
import { casts } from './scenes/casts';
import { contacts } from './scenes/contacts';
import { crowd } from './scenes/crowd';
import { dig } from './scenes/dig';
import { hits } from './scenes/hits';
import { platformer } from './scenes/platformer';
import { rays } from './scenes/rays';
import type { ReadOut } from './scenes/scene';
import { slice } from './scenes/slice';
import { sliding } from './scenes/sliding';
import { sword } from './scenes/sword';
import { vision } from './scenes/vision';

const SCENES = new Map(
  Object.entries({
    hits,
    contacts,
    casts,
    rays,
    vision,
    sliding,
    crowd,
    platformer,
    bounce,
    sword,
    slice,
    dig,
  }),
);
const result = element('result', HTMLPreElement);
const loading = element('loading', HTMLDivElement);

/** Shows the tab of the scene in the address, and all whose `data-scene` lists it. Returns the scene. */
function chooseScene() {
  const asked = location.hash.slice(1);
  const name = SCENES.has(asked) ? asked : 'hits';
  for (const node of document.querySelectorAll<HTMLElement>('[data-scene]')) {
    node.hidden = !node.dataset.scene?.split(' ').includes(name);
  }
  for (const tab of document.querySelectorAll<HTMLAnchorElement>('#scenes a')) {
    if (tab.hash === `#${name}`) tab.setAttribute('aria-current', 'true');
    else tab.removeAttribute('aria-current');
  }
  return SCENES.get(name) ?? hits;
}

/** Each group and line is an element, so that a small screen can set a group's lines side by side. */
function showReadOut(groups: ReadOut): void {
  if (result.textContent === groups.flat().join('\n')) return;
  const parted = (tag: string, contents: (string | Node)[][]) =>
    contents.flatMap((content, index) => {
      const node = document.createElement(tag);
      node.append(...content);
      return index > 0 ? ['\n', node] : [node];
    });
  const spans = groups.map((group) =>
    parted(
      'span',
      group.map((line) => [line]),
    ),
  );
  result.replaceChildren(...parted('div', spans));
}

async function start(): Promise<void> {
  const progress = element('progress', HTMLProgressElement);
  const [images, failures] = await Promise.all([
    loadImages(
      (path) => loadImage(`../${path}`),
      (share) => (progress.value = share * 0.9),
    ),
    loadLibrary('../hitpoly.wasm', () => importJsBuild('../')),
  ]);
  if (failures.js !== undefined) throw new Error(failures.wasm);
  loading.hidden = true;
  element('js-build', HTMLDivElement).hidden = failures.wasm === undefined;
  const board = new Board(element('board', HTMLCanvasElement), images, chooseScene());
  addEventListener('hashchange', () => board.open(chooseScene()));
  const debug = element('debug', HTMLInputElement);
  let before = performance.now();
  const frame = () => {
    const now = performance.now();
    showReadOut(board.draw(Math.min((now - before) / 1000, 0.1), debug.checked));
    before = now;
    requestAnimationFrame(frame);
  };
  frame();
}

setUpPage();
chooseScene();
addEventListener('hashchange', chooseScene);
start().catch((error: Error) => {
  loading.classList.add('failed');
  element('failure', HTMLElement).textContent = error.message;
});
