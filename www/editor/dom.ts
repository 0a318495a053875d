// Small helpers for the page. Text only ever goes in as text: a file's name may look like markup.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const input = (id: string) => byId<HTMLInputElement>(id);

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Whether keys and pastes belong to a field, and not to the editor. */
export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.matches('textarea, [type=text], [type=number]');
}

/**
 * Applies what has been typed in a field and not yet entered. A drop, unlike a click, leaves the focus there.
 */
export function applyTypedValue(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || !field.matches('[type=text], [type=number]')) return;
  if (field.value !== field.defaultValue) field.dispatchEvent(new Event('change'));
  field.blur();
}
