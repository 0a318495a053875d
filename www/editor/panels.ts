// Shows the state in the toolbars and the side panel.

import { byId, input } from './dom';
import { codeFor } from './exporting';
import { sheetOf } from './figure';
import { crossingsInLine, verdictOn } from './judge';
import type { ProbeResult } from './judge';
import { partsOf } from './outline';
import { pictureOf } from './pictures';
import type { Entry } from './project';
import { showShapeList, summaryOf } from './shape-list';
import type { Stage } from './stage';
import { t } from './text';

/** The stops of the detail slider, from coarse to exact: how far the outline may stray, in pixels. */
export const TOLERANCES = [16, 12, 8, 6, 4, 3, 2, 1.5, 1, 0.75, 0.5, 0];

function setText(id: string, text: string): void {
  // A screen reader announces every write to a status line.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** What the user is typing is left alone. */
function setField(id: string, value: string | number): void {
  const field = input(id);
  if (document.activeElement !== field && field.value !== String(value)) field.value = String(value);
}

export function showPanels(stage: Stage, probeResult: ProbeResult | undefined): void {
  const { history, pointer } = stage;
  const { entry } = history;
  showShapeList(history);
  input('undo').disabled = !history.canUndo;
  input('redo').disabled = !history.canRedo;
  input('clear').disabled = !entry;
  input('save').disabled = input('save-js').disabled = history.project.entries.every((e) => e.shape === null);
  if (!entry) return;

  for (const button of document.querySelectorAll<HTMLElement>('[data-tool]')) {
    button.setAttribute('aria-pressed', String(button.dataset.tool === stage.tool));
  }
  stage.canvas.style.cursor = cursorFor(stage);
  setText('hint', t().hints[stage.tool]);
  setText('zoom', `${Math.round(stage.camera.scale * 100)}%`);
  setText('position', pointer ? `${pointer.x.toFixed(1)}, ${pointer.y.toFixed(1)}` : '');
  showVerdict(stage, probeResult);
  showEntry(entry);
  showTool(stage);
}

function cursorFor(stage: Stage): string {
  if (stage.tool !== 'edit') return 'crosshair';
  if (stage.pointer && stage.handleAt(stage.pointer)) return 'move';
  return stage.pointer && stage.edgeAt(stage.pointer) ? 'copy' : 'grab';
}

function showVerdict({ shape, draft }: Stage, probeResult: ProbeResult | undefined): void {
  const { fault, crossings } = verdictOn(shape);
  const crossing = crossings[0] ?? crossingsInLine(draft)[0];
  const round = (value: number) => Math.round(value * 10) / 10;
  let [mood, text] = ['good', shape === null ? '' : t().valid];
  if (crossing) [mood, text] = ['bad', t().crossesAt(round(crossing.x), round(crossing.y))];
  else if (fault) [mood, text] = ['bad', t().refused(fault)];
  else if (probeResult) [mood, text] = probeResult.isHit ? ['bad', t().hit] : ['good', t().miss];
  byId('verdict').className = mood;
  setText('verdict', text);
}

function showEntry(entry: Entry): void {
  const sheet = sheetOf(entry);
  const { threshold, tolerance, holes } = entry.settings;
  setField('name', entry.name);
  setText('summary', summaryOf(entry.shape) + (sheet ? ` · ${sheet.x} × ${sheet.y} px` : ''));
  byId('kept').hidden = partsOf(entry.shape).every((part) => part.rings.length > 0);
  byId('tracing').hidden = !pictureOf(entry);
  byId('replaces-edits').hidden = !entry.isEdited;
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
  byId('drawing').hidden = !stage.isDrawing;
  input('close-ring').disabled = stage.draft.length < 3;
  byId('snapping').hidden = stage.tool === 'probe';
  byId('probing').hidden = stage.tool !== 'probe';
  input('probe-size').disabled = probe.kind === 'point';
  setText('probe-size-value', `${probe.size} px`);
  byId('point').hidden = !selection;
  if (selection) {
    setField('point-x', selection.point.x);
    setField('point-y', selection.point.y);
  }
}
