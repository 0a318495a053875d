// The keys that are down, wherever the focus is. A `<button data-key="KeyQ">` is that key for a finger.
import { isKeyTaken } from '../site/page';

export class Keys {
  private readonly held = new Set<string>();
  private readonly pressed = new Set<string>();

  constructor() {
    addEventListener('keydown', (event) => {
      if (isKeyTaken(event)) return;
      if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
      this.press(event.code);
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
    for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
      const code = button.dataset.key ?? '';
      button.onpointerdown = (event) => {
        button.setPointerCapture(event.pointerId);
        this.press(code);
      };
      button.onlostpointercapture = () => this.held.delete(code);
      // A long press would open a menu.
      button.oncontextmenu = (event) => event.preventDefault();
    }
  }

  /** The codes that count for this frame, with any that came and went since the last. */
  take(): Set<string> {
    const codes = new Set([...this.held, ...this.pressed]);
    this.pressed.clear();
    return codes;
  }

  private press(code: string): void {
    this.held.add(code);
    this.pressed.add(code);
  }
}
