// The outline editor: loads the two libraries and the saved work, and joins the parts.

import { init } from 'hitpoly';
import { init as initTools } from '../../tools/js/browser';
import { onLanguageChange, startLanguage } from '../site/language';
import { connectControls } from './controls';
import { byId } from './dom';
import { watchDoubleClicks } from './double-click';
import { listenToKeys } from './keyboard';
import { levelsOf } from './levels';
import { countActions, dismissLapsed, messageOf, notify, setFailure, showNotices } from './notices';
import { paintStage } from './paint';
import { showPanels } from './panels';
import { listenToPointer } from './pointer';
import { EMPTY_PROJECT, History } from './project';
import type { Project } from './project';
import { Stage } from './stage';
import { Storage } from './storage';
import type { Work } from './storage';
import { showLabels, t } from './text';

const cannotStore = () => t().cannotStore;

function start(storage: Storage | undefined, saved: Work): void {
  let stored = saved.project;
  let isFramePending = false;
  let savesPending = 0;

  const history = new History(saved.project, saved.past, (isSettled) => {
    followEntry();
    const { entries, header } = history.project;
    dismissLapsed(history.project, entries !== stored.entries || header !== stored.header);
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

  function followEntry(): void {
    // This changes the stage's size, so it comes before the stage fits the entry.
    document.body.classList.toggle('empty', !history.entry);
    document.body.classList.toggle('has-levels', levelsOf(history.project.header).length > 0);
    stage.followEntry();
  }

  async function save(project: Project): Promise<void> {
    stored = project;
    if (!storage) return;
    savesPending++;
    byId('stored').dataset.state = 'saving';
    const isSaved = await storage.save({ project, past: history.past }).then(() => true, () => false);
    setFailure(cannotStore, !isSaved);
    if (--savesPending === 0) byId('stored').dataset.state = isSaved ? 'saved' : 'failed';
  }

  storage?.onSavedElsewhere(async () => {
    stored = (await storage.load()).project;
    history.commit(stored);
  });

  countActions();
  watchDoubleClicks();
  connectControls(stage);
  listenToPointer(stage, listenToKeys(stage));
  onLanguageChange(refresh);
  new ResizeObserver(() => (stage.camera.isFitted ? stage.fit() : refresh())).observe(stage.canvas);
  byId('stored').dataset.state = storage ? 'saved' : 'failed';
  followEntry();
  showPanels(stage, undefined);
}

async function openStorage(): Promise<[Storage | undefined, Work]> {
  try {
    const storage = await Storage.open();
    return [storage, await storage.load()];
  } catch {
    setFailure(cannotStore, true);
    return [undefined, { project: EMPTY_PROJECT, past: [] }];
  }
}

onLanguageChange(showLabels);
onLanguageChange(showNotices);
startLanguage(byId('language'));
// `npx hitpoly edit` serves the editor alone, with no game or playground beside it.
byId('site').hidden = !/\/editor\/(index\.html)?$/.test(location.pathname);

Promise.all([openStorage(), init(), initTools()])
  .then(([[storage, work]]) => {
    start(storage, work);
    document.body.classList.remove('loading');
  })
  .catch((error) => notify(() => t().cannotStart(messageOf(error)), 'error'));
