// The outline editor: loads the two libraries and the saved work, and joins the parts.

import { init } from 'hitpoly';
import { init as initTools } from 'hitpoly/tools';
import { connectControls } from './controls';
import { byId, input } from './dom';
import { listenToKeys } from './keyboard';
import { messageOf, notify } from './notices';
import { paintStage } from './paint';
import { showPanels } from './panels';
import { listenToPointer } from './pointer';
import { EMPTY_PROJECT, History } from './project';
import type { Entry, Project } from './project';
import { Stage } from './stage';
import { Storage } from './storage';
import { showLanguage, switchLanguage, t } from './text';

function start(storage: Storage | undefined, saved: Project): void {
  let stored = saved;
  let shown: Entry | undefined;
  let isFramePending = false;
  let savesPending = 0;

  const history = new History(saved, (isSettled) => {
    followEntry();
    if (isSettled && history.project !== stored) void save(history.project);
    refresh();
  });
  const stage = new Stage(byId('stage'), history, refresh);

  function refresh(): void {
    if (isFramePending) return;
    isFramePending = true;
    requestAnimationFrame(() => {
      isFramePending = false;
      const { probeResult } = stage;
      showPanels(stage, probeResult);
      paintStage(stage, probeResult);
    });
  }

  /** Starts afresh when another shape or picture comes on the stage. */
  function followEntry(): void {
    const { entry } = history;
    const isSame = entry?.name === shown?.name && entry?.picture === shown?.picture;
    shown = entry;
    // This changes the stage's size, so it comes before the fit.
    document.body.classList.toggle('empty', !entry);
    if (isSame || !entry) return;
    stage.selected = undefined;
    // A name that was half typed must not go to this shape.
    input('name').value = entry.name;
    if (entry.shape === null || entry.draft.length > 0) stage.tool = stage.isDrawing ? stage.tool : 'pen';
    else if (stage.isDrawing) stage.tool = 'edit';
    stage.fit();
  }

  async function save(project: Project): Promise<void> {
    stored = project;
    if (!storage) return;
    savesPending++;
    byId('stored').dataset.state = 'saving';
    const isSaved = await storage.save(project).then(() => true, () => false);
    if (!isSaved) notify(t().cannotStore, 'error');
    if (--savesPending === 0) byId('stored').dataset.state = isSaved ? 'saved' : 'failed';
  }

  storage?.onSavedElsewhere(async () => {
    stored = (await storage.load()) ?? stored;
    history.commit(stored);
  });

  connectControls(stage);
  listenToPointer(stage, listenToKeys(stage));
  byId('language').addEventListener('click', refresh);
  new ResizeObserver(() => (stage.camera.isFitted ? stage.fit() : refresh())).observe(stage.canvas);
  byId('stored').dataset.state = storage ? 'saved' : 'failed';
  followEntry();
  showPanels(stage, undefined);
}

async function openStorage(): Promise<[Storage | undefined, Project]> {
  try {
    const storage = await Storage.open();
    return [storage, (await storage.load()) ?? EMPTY_PROJECT];
  } catch {
    notify(t().cannotStore, 'error');
    return [undefined, EMPTY_PROJECT];
  }
}

showLanguage();
byId('language').addEventListener('click', switchLanguage);
// `npx hitpoly edit` serves the editor alone, with no game or playground beside it.
byId('site').hidden = !/\/editor\/(index\.html)?$/.test(location.pathname);

Promise.all([openStorage(), init(), initTools()])
  .then(([[storage, project]]) => {
    start(storage, project);
    document.body.classList.remove('loading');
  })
  .catch((error) => notify(t().cannotStart(messageOf(error)), 'error'));
