// Keyboard shortcuts.

import { byId, isTyping } from './dom';
import { download, endingOf } from './exporting';
import { tidy } from './handles';
import type { Stage, Tool } from './stage';

export const ZOOM_STEP = 1.4;

const TOOL_KEYS: Record<string, Tool | undefined> = {
  v: 'edit',
  p: 'pen',
  h: 'hole',
  c: 'circle',
  r: 'rect',
  u: 'capsule',
  t: 'probe',
};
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
      download(history.project, endingOf(history.project));
    };
  }
  if (key === 'o') return () => byId('open').click();
  // Only what is typed and not yet applied is the field's own to undo.
  const field = event.target as HTMLInputElement;
  if (isTyping(event) && !field.readOnly && field.value !== field.defaultValue) return undefined;
  if (key === 'y' || (key === 'z' && event.shiftKey)) return () => history.redo();
  return key === 'z' ? () => history.undo() : undefined;
}

function actionFor(stage: Stage, event: KeyboardEvent): (() => void) | undefined {
  if (isTyping(event) || event.altKey || !stage.history.entry) return undefined;
  const { history, draft, selection } = stage;
  const key = event.key.toLowerCase();
  const [tool, arrow] = [TOOL_KEYS[key], ARROWS[key]];
  const isDrafting = draft.length > 0;

  if (tool) return () => stage.setTool(tool);
  if (key === '+' || key === '=') return () => stage.zoom(ZOOM_STEP);
  if (key === '-') return () => stage.zoom(1 / ZOOM_STEP);
  if (key === '0') return () => stage.fit();
  if (key === '[' || key === ']') return () => selectNeighbour(stage, key === ']' ? 1 : -1);
  if (key === 'escape') return () => (isDrafting ? stage.dropDraft() : stage.setTool('edit'));
  if (key === 'delete' || key === 'backspace') {
    if (isDrafting && !selection) return () => stage.takeBackPoint();
    return () => stage.deleteSelected(event.shiftKey ? 'ring' : 'point');
  }
  // A button or a slider that has the focus has its own use for these keys.
  const target = event.target as Element;
  if (key === 'enter' && isDrafting && !target.matches('button, a')) return () => stage.closeDraft();
  if (target !== stage.canvas && target !== document.body) return undefined;
  if (!arrow || !selection) return undefined;
  return () => {
    const step = event.shiftKey ? 10 : 1;
    const { x, y } = selection.point;
    stage.moveSelected({ x: tidy(x + arrow[0] * step), y: tidy(y + arrow[1] * step) });
    history.commit();
  };
}

/** Steps through every handle of every part, for working with no pointer. */
function selectNeighbour(stage: Stage, direction: number): void {
  const { selected, handles } = stage;
  stage.select(selected === undefined ? handles[0] : handles.at((selected + direction) % handles.length));
  stage.setTool('edit');
}
