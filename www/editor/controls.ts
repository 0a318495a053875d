// What the buttons, sliders and fields do, and files that are dropped or pasted.

import { byId, input, isTyping } from './dom';
import { isSecondPress } from './double-click';
import { copyCode, download, endingOf } from './exporting';
import { FIELDS, numbersOf, setNumber } from './handles';
import { importFiles } from './importing';
import type { Probe } from './judge';
import { ZOOM_STEP } from './keyboard';
import { levelsOf } from './levels';
import { withPicture } from './merging';
import { dismissAll, notify, notifyFailure } from './notices';
import { addPicture } from './pictures';
import { EMPTY_PROJECT, newEntry, unusedName, withEntry, withoutEntries } from './project';
import type { History } from './project';
import { samplePicture } from './sample';
import { withShapesRenamed } from './shapes-file';
import type { Stage, Tool } from './stage';
import { t } from './text';
import { connectTracing } from './tracing';

function onClick(id: string, action: () => void): void {
  byId(id).addEventListener('click', action);
}

/** For what nobody means to do twice by a double click. */
function onSingleClick(id: string, action: () => void): void {
  byId(id).addEventListener('click', (event) => (event.detail === 0 || !isSecondPress()) && action());
}

const isTakenIn = (history: History) => (name: string) =>
  history.project.entries.some((entry) => entry.name === name);

export function connectControls(stage: Stage): void {
  connectFiles(stage.history);
  connectEntries(stage);
  connectTracing(stage);
  connectTools(stage);
  connectNumbers(stage);
  // After a click, Enter and Space belong to the stage again. A keyboard user keeps their place.
  let isByPointer = false;
  addEventListener('pointerdown', () => (isByPointer = true));
  addEventListener('keydown', () => (isByPointer = false), true);
  addEventListener('click', ({ target }) => {
    const isButton = (target as Element).closest('button, [type=checkbox], [type=radio]');
    if (isButton && isByPointer) stage.canvas.focus({ preventScroll: true });
  });
}

function onFilesChosen(id: string, action: (files: File[]) => void): void {
  input(id).onchange = () => {
    action([...(input(id).files ?? [])]);
    // Or choosing the same file again would go unnoticed.
    input(id).value = '';
  };
}

function connectFiles(history: History): void {
  const open = (files: File[]) => void importFiles(history, files);
  for (const id of ['open', 'start-open']) onClick(id, () => input('files').click());
  onFilesChosen('files', open);
  onSingleClick('start-sample', async () => open([await samplePicture()]));
  onClick('save', () => download(history.project, 'json'));
  onClick('save-js', () => download(history.project, 'js'));
  onClick('save-module', () => download(history.project, endingOf(history.project)));
  onClick('copy', () => history.entry && void copyCode(history.entry, byId('code')));

  onClick('choose-picture', () => input('picture-file').click());
  onFilesChosen('picture-file', async ([file]) => {
    if (!file) return;
    dismissAll();
    try {
      const id = await addPicture(file);
      if (history.entry) history.edit(withPicture(history.entry, id));
    } catch (error) {
      notifyFailure(error, file.name);
    }
  });

  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    open([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener('paste', (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    const name = unusedName('pasted', isTakenIn(history));
    const text = event.clipboardData.getData('text');
    // A spreadsheet offers its cells as a picture too. Every pasted picture is called image.png.
    const files = [...event.clipboardData.files].map((file) =>
      file.name === 'image.png' ? new File([file], `${name}.png`) : file,
    );
    const isText = files.length === 0 || /\d\s+-?\d/.test(text);
    open(isText ? [new File([text], `${name}.txt`)] : files);
  });
}

function connectEntries(stage: Stage): void {
  const { history } = stage;
  for (const id of ['new', 'start-pen']) {
    onSingleClick(id, () => {
      history.commit(withEntry(history.project, newEntry(unusedName('shape', isTakenIn(history)))));
    });
  }
  onSingleClick('delete', () => history.commit(withoutEntries(history.project, new Set([history.entry]))));
  onClick('clear', () => {
    const { entries, header } = history.project;
    if (!confirm(t().confirmClear(entries.length, levelsOf(header).length))) return;
    history.commit(EMPTY_PROJECT);
    notify(() => t().cleared);
  });
  input('name').onchange = () => {
    const name = input('name').value.trim();
    if (name !== '' && name !== history.entry?.name) {
      if (isTakenIn(history)(name)) notify(() => t().nameTaken(name), 'warning');
      else rename(history, name);
    }
    input('name').value = history.entry?.name ?? '';
  };
}

function rename(history: History, name: string): void {
  if (!history.entry) return;
  const header = withShapesRenamed(history.project.header, new Map([[history.entry.name, name]]));
  history.preview({ name });
  history.commit({ ...history.project, header });
}

function connectNumbers(stage: Stage): void {
  for (const field of FIELDS) {
    const box = input(`point-${field}`);
    box.onchange = () => {
      const { selection } = stage;
      if (!selection) return;
      const [value, old] = [box.valueAsNumber, numbersOf(selection)[field]];
      const isAllowed = field === 'x' || field === 'y' ? Number.isFinite(value) : value > 0;
      if (!isAllowed) box.value = String(old);
      else if (value !== old) stage.previewShape(setNumber(stage.shape, selection, field, value));
      stage.history.commit();
    };
  }
}

function connectTools(stage: Stage): void {
  const { history } = stage;
  for (const button of document.querySelectorAll<HTMLElement>('[data-tool]')) {
    button.onclick = () => stage.setTool(button.dataset.tool as Tool);
  }
  onClick('undo', () => history.undo());
  onClick('redo', () => history.redo());
  onClick('zoom-in', () => stage.zoom(ZOOM_STEP));
  onClick('zoom-out', () => stage.zoom(1 / ZOOM_STEP));
  onClick('fit', () => stage.fit());
  onClick('close-ring', () => stage.closeDraft());
  onClick('take-back', () => stage.takeBackPoint());
  onClick('give-up', () => stage.dropDraft());
  onClick('delete-point', () => stage.deleteSelected('point'));
  for (const id of ['delete-ring', 'delete-part']) onClick(id, () => stage.deleteSelected('ring'));
  input('snap').onchange = () => (stage.snapsToPixels = input('snap').checked);

  byId('probing').oninput = () => {
    const kind = document.querySelector<HTMLInputElement>('[name=probe]:checked')!.value as Probe['kind'];
    stage.probe = { kind, size: input('probe-size').valueAsNumber };
    stage.refresh();
  };
}
