// Keyboard shortcuts.

import { byId, isTyping } from './dom';
import { ringsOf } from './outline';
import type { Stage, Tool } from './stage';

export const ZOOM_STEP = 1.4;

const TOOL_KEYS: Record<string, Tool | undefined> = { v: 'edit', p: 'pen', h: 'hole', t: 'probe' };
const ARROWS: Record<string, [number, number] | undefined> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

/** Returns a function that tells whether the space bar is down. */
export function listenToKeys(stage: Stage): () => boolean {
  let isSpaceHeld = false;
  addEventListener('keydown', (event) => {
    if (event.key === ' ' && !isTyping(event)) isSpaceHeld = true;
    const action = event.ctrlKey || event.metaKey ? commandFor(stage, event) : actionFor(stage, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener('keyup', (event) => (isSpaceHeld &&= event.key !== ' '));
  addEventListener('blur', () => (isSpaceHeld = false));
  return () => isSpaceHeld;
}

function commandFor({ canvas, history }: Stage, event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (key === 's') {
    return () => {
      // Leaving a field applies what was typed in it.
      canvas.focus();
      byId(history.project.fileName.endsWith('js') ? 'save-js' : 'save').click();
    };
  }
  if (key === 'o') return () => byId('open').click();
  if (isTyping(event)) return undefined;
  if (key === 'y' || (key === 'z' && event.shiftKey)) return () => history.redo();
  return key === 'z' ? () => history.undo() : undefined;
}

function actionFor(stage: Stage, event: KeyboardEvent): (() => void) | undefined {
  if (isTyping(event) || event.altKey || !stage.history.entry) return undefined;
  const { history, draft, selection } = stage;
  const key = event.key.toLowerCase();
  const [tool, arrow] = [TOOL_KEYS[key], ARROWS[key]];
  const isDrafting = stage.isDrawing && draft.length > 0;

  if (tool) return () => stage.setTool(tool);
  if (key === '+' || key === '=') return () => stage.zoom(ZOOM_STEP);
  if (key === '-') return () => stage.zoom(1 / ZOOM_STEP);
  if (key === '0') return () => stage.fit();
  if (key === '[' || key === ']') return () => selectNeighbour(stage, key === ']' ? 1 : -1);
  if (key === 'escape') return () => (isDrafting ? history.edit({ draft: [] }) : stage.setTool('edit'));
  if (key === 'delete' || key === 'backspace') {
    if (isDrafting) return () => history.edit({ draft: draft.slice(0, -1) });
    return () => stage.deleteSelected(event.shiftKey ? 'ring' : 'point');
  }
  // Buttons and sliders have their own use for these keys.
  if (event.target !== stage.canvas && event.target !== document.body) return undefined;
  if (key === 'enter' && isDrafting) return () => stage.closeDraft();
  if (!arrow || !selection) return undefined;
  return () => {
    const step = event.shiftKey ? 10 : 1;
    const { x, y } = selection.point;
    stage.moveSelected(stage.snap({ x: x + arrow[0] * step, y: y + arrow[1] * step }, false));
    history.commit();
  };
}

/** Steps through every point of every ring, for working with no pointer. */
function selectNeighbour(stage: Stage, direction: number): void {
  const rings = ringsOf(stage.shape);
  const handles = rings.flatMap(({ points }, ring) => points.map((_, index) => ({ ring, index })));
  const { selected } = stage;
  const at = handles.findIndex(({ ring, index }) => ring === selected?.ring && index === selected.index);
  stage.selected = at < 0 ? handles[0] : handles.at((at + direction) % handles.length);
  stage.setTool('edit');
}
