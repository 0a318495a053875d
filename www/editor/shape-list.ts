// The list of shapes at the side.

import { byId, element } from './dom';
import { isValid } from './judge';
import { partsOf } from './outline';
import type { Json } from './outline';
import { paintThumbnail } from './paint';
import { primitiveOf } from './primitives';
import type { Entry, History } from './project';
import { t } from './text';

const THUMBNAIL_SIDE = 40;

/** An entry is replaced when it changes, so only its own row is made again. */
const rows = new WeakMap<Entry, HTMLButtonElement>();

export function summaryOf(shape: Json): string {
  const parts = partsOf(shape);
  if (parts.length === 0) return t().nothingDrawn;
  const rings = parts.flatMap((part) => part.rings);
  const points = rings.reduce((sum, ring) => sum + ring.points.length, 0);
  const holes = rings.filter((ring) => ring.kind === 'hole').length;
  const lone = parts.length === 1 ? primitiveOf(parts[0].shape) : undefined;
  if (lone) return t().page[lone.type];
  const counts = [
    points > 0 && t().points(points),
    holes > 0 && t().holes(holes),
    (parts.length > 1 || points === 0) && t().parts(parts.length),
  ];
  return counts.filter(Boolean).join(' · ');
}

function rowFor(entry: Entry): HTMLButtonElement {
  let row = rows.get(entry);
  if (row?.lang !== document.documentElement.lang) {
    const thumbnail = element('canvas', 'thumbnail');
    paintThumbnail(thumbnail, entry, THUMBNAIL_SIDE);
    let summary = element('small', '', summaryOf(entry.shape));
    if (!isValid(entry.shape)) summary = element('small', 'faulty', t().faulty);
    else if (entry.draft.length > 0) summary = element('small', 'unfinished', t().stillOpen[entry.draftTool]);
    row = element('button', 'row', thumbnail, element('span', 'name', entry.name), summary);
    row.lang = document.documentElement.lang;
    rows.set(entry, row);
  }
  return row;
}

let revealed = 0;

/** Scrolls the list alone: `scrollIntoView` would also scroll a phone's page away from the stage. */
function reveal(list: HTMLElement, row: Element | undefined): void {
  if (!row) return;
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  list.scrollBy(
    Math.min(inner.left - outer.left, 0) + Math.max(inner.right - outer.right, 0),
    Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0),
  );
}

export function showShapeList(history: History): void {
  const list = byId('shapes');
  const { entries, current } = history.project;
  entries.forEach((entry, index) => {
    const row = rowFor(entry);
    row.onclick = () => history.show(index);
    const old = list.children[index];
    if (!old) list.append(row);
    else if (old !== row) old.replaceWith(row);
    row.setAttribute('aria-current', String(index === current));
  });
  while (list.children.length > entries.length) list.lastElementChild!.remove();
  if (current !== revealed) reveal(list, list.children[current]);
  revealed = current;
}
