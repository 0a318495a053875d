// The list of levels, under that of the shapes.

import { byId, element } from './dom';
import { isSecondPress } from './double-click';
import { levelsOf, withLevels } from './levels';
import type { JsonObject } from './outline';
import type { History } from './project';
import { t } from './text';

let shown: { header: JsonObject; language: string } | undefined;

export function showLevelList(history: History): void {
  const [{ header }, language] = [history.project, document.documentElement.lang];
  if (shown?.header === header && shown.language === language) return;
  shown = { header, language };
  const rows = levelsOf(header).map(([name, { items }]) => {
    const remove = element('button', 'plain', '×');
    remove.title = remove.ariaLabel = t().removeLevel(name);
    remove.onclick = (event) => {
      // The next level's button moves under the pointer, and a double click must not remove that one too.
      if (event.detail > 0 && isSecondPress()) return;
      // The list is drawn once a frame, so the project may have changed since.
      const { project } = history;
      const others = levelsOf(project.header).filter(([other]) => other !== name);
      history.commit({ ...project, header: withLevels(project.header, others) });
    };
    const summary = element('small', '', t().items(Array.isArray(items) ? items.length : 0));
    return element('div', 'level', element('span', 'name', name), summary, remove);
  });
  byId('level-rows').replaceChildren(...rows);
}
