// What the buttons, sliders and fields do, and files that are dropped or pasted.

import { byId, input, isTyping } from './dom';
import { copyCode, download } from './exporting';
import { importFiles, withPicture } from './importing';
import type { Probe } from './judge';
import { ZOOM_STEP } from './keyboard';
import { messageOf, notify, notifyFailure } from './notices';
import { TOLERANCES } from './panels';
import { addPicture, pictureOf, retraced } from './pictures';
import { EMPTY_PROJECT, newEntry, unusedName, withEntry } from './project';
import type { History } from './project';
import { samplePicture } from './sample';
import type { Stage, Tool } from './stage';
import { t } from './text';

function onClick(id: string, action: () => void): void {
  byId(id).addEventListener('click', action);
}

export function connectControls(stage: Stage): void {
  connectFiles(stage.history);
  connectEntries(stage);
  connectTracing(stage);
  connectTools(stage);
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
  onClick('start-sample', async () => open([await samplePicture()]));
  onClick('save', () => download(history.project, 'json'));
  onClick('save-js', () => download(history.project, 'js'));
  onClick('copy', () => void copyCode(history.entry?.shape ?? null, byId('code')));

  onClick('choose-picture', () => input('picture-file').click());
  onFilesChosen('picture-file', async ([file]) => {
    if (!file) return;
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
    const name = unusedName(history.project, 'pasted');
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
    onClick(id, () => {
      history.commit(withEntry(history.project, newEntry(unusedName(history.project, 'shape'))));
      stage.setTool('pen');
    });
  }
  onClick('delete', () => {
    const { entries, current } = history.project;
    const rest = entries.filter((_, index) => index !== current);
    const next = Math.max(Math.min(current, rest.length - 1), 0);
    history.commit({ ...history.project, entries: rest, current: next });
  });
  onClick('clear', () => {
    history.commit(EMPTY_PROJECT);
    notify(t().cleared);
  });
  input('name').onchange = () => {
    const name = input('name').value.trim();
    if (name !== '' && name !== history.entry?.name) {
      if (unusedName(history.project, name) === name) history.edit({ name });
      else notify(t().nameTaken(name), 'warning');
    }
    input('name').value = history.entry?.name ?? '';
  };
}

function connectTracing(stage: Stage): void {
  const { history } = stage;
  const preview = () => {
    const picture = pictureOf(history.entry);
    if (!history.entry || !picture) return;
    const settings = {
      threshold: input('threshold').valueAsNumber,
      tolerance: TOLERANCES[input('detail').valueAsNumber],
      holes: input('holes').checked,
    };
    stage.selected = undefined;
    try {
      const shape = retraced({ ...history.entry, settings }, picture);
      history.preview({ settings, shape, isEdited: false });
    } catch (error) {
      history.preview({ settings });
      notify(messageOf(error), 'warning');
    }
  };
  input('detail').max = String(TOLERANCES.length - 1);
  for (const id of ['threshold', 'detail', 'holes']) {
    input(id).oninput = preview;
    // A slider let go where it started sends no change.
    input(id).onchange = input(id).onpointerup = () => history.commit();
  }
  onClick('retrace', () => {
    preview();
    history.commit();
  });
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
  onClick('delete-point', () => stage.deleteSelected('point'));
  onClick('delete-ring', () => stage.deleteSelected('ring'));
  input('snap').onchange = () => (stage.snapsToPixels = input('snap').checked);

  input('point-x').onchange = input('point-y').onchange = () => {
    const [x, y] = [input('point-x').valueAsNumber, input('point-y').valueAsNumber];
    if (Number.isFinite(x) && Number.isFinite(y)) stage.moveSelected(stage.snap({ x, y }, false));
    history.commit();
    stage.refresh();
  };
  byId('probing').oninput = () => {
    const kind = document.querySelector<HTMLInputElement>('[name=probe]:checked')!.value as Probe['kind'];
    stage.probe = { kind, size: input('probe-size').valueAsNumber };
    stage.refresh();
  };
}
