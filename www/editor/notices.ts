// Messages, in a strip of fixed height under the stage: they neither cover the sprite nor move it.
// The gravest comes first, and a button unfolds the rest. A failure stays until it is dismissed.

import { noteOf } from '../../tools/js/messages';
import { byId, element } from './dom';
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
}

/** Something that the editor itself refuses. */
export class Refusal extends Error {
  constructor(readonly words: Words) {
    super(words());
  }
}

let notices: Notice[] = [];

export function notify(words: Words, kind: Notice['kind'] = 'info', offer?: Offer): void {
  const notice = { words, kind, offer };
  // An offer is about what has just been done, and would be missed behind older news.
  const rank = (of: Notice) => (of.offer ? 0 : KINDS.indexOf(of.kind));
  notices = [notice, ...notices.filter((old) => old.words() !== words())].sort((a, b) => rank(a) - rank(b));
  if (kind !== 'error' && !offer) setTimeout(() => dismiss((old) => old === notice), SECONDS[kind] * 1000);
  showNotices();
}

export function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.words();
  return inWords(noteOf(error));
}

/** `subject` names the file or shape that it is about. */
export function notifyFailure(error: unknown, subject: string): void {
  notify(() => `${subject}: ${messageOf(error)}`, 'error');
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

export function dismissLapsedOffers(): void {
  dismiss(({ offer }) => offer !== undefined && !offer.holds());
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
