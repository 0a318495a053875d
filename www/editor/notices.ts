// Messages, in a strip of fixed height under the stage: they neither cover the sprite nor move it.
// The answers to the user's latest action come first, the gravest at their head, and a button unfolds the
// rest. A notice goes when its cause does. A failure to read a file stays until it is dismissed.

import { noteOf } from '../../tools/js/messages';
import { byId, element } from './dom';
import type { Project } from './project';
import { t, words as inWords } from './text';
import type { Words } from './text';

const KINDS = ['error', 'warning', 'info'] as const;
const SECONDS = { info: 4, warning: 15 };

/** A button in a notice. The notice stays for as long as the offer holds. */
export interface Offer {
  label: Words;
  holds(): boolean;
  accept(): void;
}

interface Notice {
  words: Words;
  kind: (typeof KINDS)[number];
  offer?: Offer;
  /** Whether the cause of a failure is still there. */
  lasts?: (project: Project) => boolean;
  /** The number of the user's action that it answers. */
  action: number;
}

/** Something that the editor itself refuses. */
export class Refusal extends Error {
  constructor(readonly words: Words) {
    super(words());
  }
}

let notices: Notice[] = [];
let currentAction = 0;

/** Numbers the user's actions, so that a notice can tell whether it is news. */
export function countActions(): void {
  const count = () => {
    // What is said of a batch of files belongs together, whatever the user does while it is read.
    if (document.body.ariaBusy !== 'true') currentAction++;
  };
  for (const type of ['pointerdown', 'keydown', 'input', 'drop', 'paste'])
    addEventListener(type, count, true);
}

function add(notice: Notice): void {
  // An offer is about what has just been done, and would be missed behind the rest.
  const rank = ({ offer, kind }: Notice) => (offer ? 0 : KINDS.indexOf(kind));
  const others = notices.filter((old) => old.words() !== notice.words());
  notices = [notice, ...others].sort((a, b) => b.action - a.action || rank(a) - rank(b));
  const { kind, offer } = notice;
  if (kind !== 'error' && !offer) setTimeout(() => dismiss((old) => old === notice), SECONDS[kind] * 1000);
  showNotices();
}

export function notify(words: Words, kind: Notice['kind'] = 'info', offer?: Offer): void {
  add({ words, kind, offer, action: currentAction });
}

/** Shows or withdraws a failure that recurs, without putting it before newer notices each time. */
export function setFailure(words: Words, isFailing: boolean): void {
  if (!isFailing) dismiss((notice) => notice.words === words);
  else if (!notices.some((notice) => notice.words === words)) notify(words, 'error');
}

export function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.words();
  return inWords(noteOf(error));
}

/** `subject` names the file or shape that it is about. */
export function notifyFailure(error: unknown, subject: string, lasts?: Notice['lasts']): void {
  add({ words: () => `${subject}: ${messageOf(error)}`, kind: 'error', lasts, action: currentAction });
}

function dismiss(isOver: (notice: Notice) => boolean): void {
  if (!notices.some(isOver)) return;
  notices = notices.filter((notice) => !isOver(notice));
  showNotices();
}

/** For when the user starts on something whose own news must not be buried. */
export function dismissAll(): void {
  dismiss(() => true);
}

/** A warning or a hint is about the work as it was, so it lapses when a later action changes the work. */
export function dismissLapsed(project: Project, hasChanged: boolean): void {
  dismiss(({ kind, offer, lasts, action }) => {
    if (offer) return !offer.holds();
    return lasts ? !lasts(project) : kind !== 'error' && hasChanged && action < currentAction;
  });
}

function rowFor(notice: Notice): HTMLElement {
  const button = (className: string, label: string, action?: () => void) => {
    const made = element('button', className, label);
    made.onclick = () => {
      dismiss((other) => other === notice);
      action?.();
    };
    return made;
  };
  const { words, kind, offer } = notice;
  const close = button('plain', '×');
  close.ariaLabel = t().dismiss;
  const offered = offer ? [button('offer', offer.label(), offer.accept)] : [];
  return element('div', `notice ${kind}`, element('span', '', words()), ...offered, close);
}

export function showNotices(): void {
  const [strip, list, more] = ['notices', 'notice-list', 'more-notices'].map((id) => byId(id));
  const wasUnfolded = strip.classList.contains('unfolded');
  list.replaceChildren(...notices.map(rowFor));
  strip.hidden = notices.length === 0;
  strip.classList.remove('unfolded');
  more.hidden = true;
  more.hidden = list.scrollHeight <= list.clientHeight + 1;
  const isUnfolded = strip.classList.toggle('unfolded', wasUnfolded && !more.hidden);
  more.textContent = isUnfolded ? t().fewerNotices : t().moreNotices(notices.length - 1);
  more.onclick = () => {
    strip.classList.toggle('unfolded');
    showNotices();
  };
}
