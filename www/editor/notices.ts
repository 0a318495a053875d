// Messages over the stage. A failure stays until it is dismissed.

import { byId, element } from './dom';
import { t } from './text';

const SECONDS = { info: 3, warning: 10 };

export function notify(message: string, kind: 'info' | 'warning' | 'error' = 'info'): void {
  const list = byId('notices');
  for (const old of [...list.children]) if (old.firstChild?.textContent === message) old.remove();
  const close = element('button', 'plain', '×');
  close.setAttribute('aria-label', t().dismiss);
  const notice = element('div', `notice ${kind}`, element('span', '', message), close);
  close.onclick = () => notice.remove();
  list.append(notice);
  if (kind !== 'error') setTimeout(() => notice.remove(), SECONDS[kind] * 1000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `subject` names the file or shape that it is about. */
export function notifyFailure(error: unknown, subject: string): void {
  notify(`${subject}: ${messageOf(error)}`, 'error');
}
