// Shows the state in the toolbars and the side panel.

import { byId, input } from './dom';
import { codeFor, endingOf } from './exporting';
import { figureOf, sheetOf } from './figure';
import { FIELDS, numbersOf } from './handles';
import { crossingsInLine, verdictOn } from './judge';
import type { ProbeResult } from './judge';
import { showLevelList } from './level-list';
import { partsOf } from './outline';
import { frameOf, pictureOf } from './pictures';
import { isEmpty } from './project';
import type { Entry } from './project';
import { showShapeList, summaryOf } from './shape-list';
import type { Stage } from './stage';
import { t, words } from './text';
import { TOLERANCES } from './tracing';

function setText(id: string, text: string): void {
  // A screen reader announces every write to a status line.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** What the user is typing is left alone, unless the value itself has changed, as by an undo. */
function setField(id: string, value: string | number): void {
  const field = input(id);
  if (field.defaultValue === String(value) && document.activeElement === field) return;
  field.defaultValue = String(value);
  if (field.value !== field.defaultValue) field.value = field.defaultValue;
}

export function showPanels(stage: Stage, probeResult: ProbeResult | undefined): void {
  const { history, pointer } = stage;
  const { entry } = history;
  showShapeList(history);
  showLevelList(history);
  input('undo').disabled = !history.canUndo;
  input('redo').disabled = !history.canRedo;
  for (const id of ['clear', 'save', 'save-js', 'save-module']) input(id).disabled = isEmpty(history.project);
  const ending = endingOf(history.project);
  byId('save-module').hidden = ending === 'json' || ending === 'js';
  setText('save-module', t().saveAs(ending));
  if (!entry) return;

  for (const button of document.querySelectorAll<HTMLElement>('[data-tool]')) {
    button.setAttribute('aria-pressed', String(button.dataset.tool === stage.tool));
  }
  stage.canvas.style.cursor = cursorFor(stage);
  setText('hint', (stage.isTouched ? t().touchHints : t().hints)[stage.tool]);
  setText('zoom', `${Math.round(stage.camera.scale * 100)}%`);
  setText('position', pointer ? `${pointer.x.toFixed(1)}, ${pointer.y.toFixed(1)}` : '');
  showVerdict(entry, probeResult);
  showEntry(entry);
  showTool(stage);
}

function cursorFor(stage: Stage): string {
  if (stage.tool !== 'edit') return 'crosshair';
  const { pointer } = stage;
  if (!pointer) return 'grab';
  if (stage.handleAt(pointer)) return 'move';
  if (stage.edgeAt(pointer)) return 'copy';
  return stage.primitiveAt(pointer) ? 'move' : 'grab';
}

function showVerdict(entry: Entry, probeResult: ProbeResult | undefined): void {
  const { shape, draft, draftTool } = entry;
  const { fault, crossings } = verdictOn(shape);
  const crossing = crossings[0] ?? crossingsInLine(draft)[0];
  const round = (value: number) => Math.round(value * 10) / 10;
  let [mood, text] = ['good', shape === null ? '' : t().valid];
  if (crossing) [mood, text] = ['bad', t().crossesAt(round(crossing.x), round(crossing.y))];
  else if (fault) [mood, text] = ['bad', t().refused(words(fault))];
  else if (probeResult) [mood, text] = probeResult.isHit ? ['bad', t().hit] : ['good', t().miss];
  else if (draft.length > 0) [mood, text] = ['unsure', t().stillOpen[draftTool]];
  else if (frameOf(entry)) [mood, text] = ['unsure', t().wholePicture];
  byId('verdict').className = mood;
  setText('verdict', text);
}

function showEntry(entry: Entry): void {
  const sheet = sheetOf(entry);
  const { threshold, tolerance, holes } = entry.settings;
  setField('name', entry.name);
  setText('summary', summaryOf(entry.shape) + (sheet ? ` · ${sheet.x} × ${sheet.y} px` : ''));
  byId('kept').hidden = partsOf(entry.shape).every((part) => part.rings.length > 0 || figureOf(part).path);
  byId('tracing').hidden = !pictureOf(entry);
  // A stray touch must not trace over work done by hand.
  const isLocked = entry.isEdited && entry.shape !== null;
  byId('replaces-edits').hidden = !isLocked;
  for (const id of ['threshold', 'detail', 'holes']) input(id).disabled = isLocked;
  input('threshold').value = String(threshold);
  setText('threshold-value', `α ≥ ${threshold}`);
  input('detail').value = String(TOLERANCES.indexOf(tolerance));
  setText('detail-value', `± ${tolerance} px`);
  input('holes').checked = holes;
  input('copy').disabled = entry.shape === null;
  const code = entry.shape === null ? '' : codeFor(entry.shape);
  if (input('code').value !== code) input('code').value = code;
}

function showTool(stage: Stage): void {
  const { selection, probe } = stage;
  byId('drawing').hidden = !stage.isDrawingRing && (stage.draft.length === 0 || selection !== undefined);
  input('take-back').disabled = input('give-up').disabled = stage.draft.length === 0;
  input('close-ring').disabled = stage.draft.length < 3;
  byId('snapping').hidden = stage.tool === 'probe';
  byId('probing').hidden = stage.tool !== 'probe';
  input('probe-size').disabled = probe.kind === 'point';
  setText('probe-size-value', `${probe.size} px`);
  byId('point').hidden = !selection;
  if (!selection) return;
  byId('delete-point').hidden = byId('delete-ring').hidden = !selection.ring;
  byId('delete-part').hidden = selection.ring !== undefined;
  const numbers = numbersOf(selection);
  for (const field of FIELDS) {
    byId(`point-${field}`).parentElement!.hidden = numbers[field] === undefined;
    setField(`point-${field}`, numbers[field] ?? '');
  }
}
