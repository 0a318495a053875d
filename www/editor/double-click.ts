// Tells the second press of a double click or a double tap, which must not count as a press of its own.

const MILLISECONDS = 400;
/** How far the second may land from the first, in CSS pixels. */
const SLIP = { mouse: 4, touch: 16 };
/** On the stage, quick taps that are farther apart than this are the corners of a fine outline. */
const TOUCH_SLIP_ON_STAGE = 11;

let last: PointerEvent | undefined;
let isSecond = false;
let isStray = false;

export const isSecondPress = () => isSecond;

export function watchDoubleClicks(): void {
  // The first press may put something else under the pointer, such as the stage in place of a button.
  const stopIfStray = (event: UIEvent) => {
    if (isStray && (event.type === 'pointerdown' || event.detail > 0)) event.stopPropagation();
  };
  const controlOf = ({ target }: Event) => (target as Element).closest('button, label') ?? target;
  const onPress = (event: PointerEvent) => {
    const isOnStage = [last, event].every(
      (press) => press?.target instanceof HTMLCanvasElement && press.target.id === 'stage',
    );
    const slip = event.pointerType === 'mouse' ? SLIP.mouse : isOnStage ? TOUCH_SLIP_ON_STAGE : SLIP.touch;
    isSecond = isStray = false;
    if (last && event.isPrimary && event.timeStamp - last.timeStamp < MILLISECONDS) {
      isSecond = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) <= slip;
      isStray = isSecond && controlOf(event) !== controlOf(last);
    }
    last = event;
    stopIfStray(event);
  };
  addEventListener('pointerdown', onPress, true);
  addEventListener('click', stopIfStray, true);
  // The system's own count allows for a user who has chosen a slower double click.
  addEventListener('mousedown', (event) => (isSecond ||= event.detail > 1), true);
}
