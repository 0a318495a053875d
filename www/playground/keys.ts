// The keys that are down, wherever the focus is. A `<button data-key="KeyQ">` is that key for a finger.
import { isKeyTaken } from '../site/page';

export class Keys {
  private readonly held = new Set<string>();
  /** The keys that went down since the last frame, so that a very short press is not lost. */
  private readonly pressed = new Set<string>();
  /** The button that each finger holds, by pointer id. */
  private readonly fingers = new Map<number, HTMLElement>();

  constructor() {
    addEventListener('keydown', (event) => {
      if (isKeyTaken(event)) return;
      if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
      this.held.add(event.code);
      this.pressed.add(event.code);
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
    for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) this.listenTo(button);
  }

  /** The codes that count for this frame, with any that came and went since the last. */
  take(): Set<string> {
    const touched = [...this.fingers.values()].map((button) => button.dataset.key ?? '');
    const codes = new Set([...this.held, ...this.pressed, ...touched]);
    this.pressed.clear();
    return codes;
  }

  private listenTo(button: HTMLElement): void {
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      this.pressed.add(button.dataset.key ?? '');
      this.hold(event.pointerId, button);
    };
    // A thumb that slides onto another button presses that one. One that slips off keeps the last.
    button.onpointermove = ({ pointerId, clientX, clientY }) => {
      const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-key]');
      if (under && this.fingers.has(pointerId)) this.hold(pointerId, under);
    };
    button.onlostpointercapture = (event) => this.hold(event.pointerId, undefined);
    // A long press would open a menu.
    button.oncontextmenu = (event) => event.preventDefault();
  }

  private hold(pointerId: number, button: HTMLElement | undefined): void {
    this.fingers.get(pointerId)?.classList.remove('held');
    if (button) this.fingers.set(pointerId, button);
    else this.fingers.delete(pointerId);
    for (const held of this.fingers.values()) held.classList.add('held');
  }
}
