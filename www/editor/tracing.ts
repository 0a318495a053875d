// The controls that trace the picture again.

import { byId, input } from './dom';
import { messageOf, notify } from './notices';
import { pictureOf, retraced } from './pictures';
import type { Stage } from './stage';

/** The stops of the detail slider, from coarse to exact: how far the outline may stray, in pixels. */
export const TOLERANCES = [16, 12, 8, 6, 4, 3, 2, 1.5, 1, 0.75, 0.5, 0];

export function connectTracing(stage: Stage): void {
  const { history } = stage;
  const preview = () => {
    const picture = pictureOf(history.entry);
    if (!history.entry || !picture) return;
    const settings = {
      threshold: input('threshold').valueAsNumber,
      tolerance: TOLERANCES[input('detail').valueAsNumber],
      holes: input('holes').checked,
    };
    stage.selected = undefined;
    try {
      const shape = retraced({ ...history.entry, settings }, picture);
      history.preview({ settings, shape, isEdited: false });
    } catch (error) {
      history.preview({ settings });
      notify(() => messageOf(error), 'warning');
    }
  };
  input('detail').max = String(TOLERANCES.length - 1);
  for (const control of ['threshold', 'detail', 'holes'].map(input)) {
    // A slider jumps to a finger before the browser knows that the finger means to scroll.
    let isScrolling = false;
    control.onpointercancel = () => {
      isScrolling = true;
      history.cancel();
    };
    control.onpointerdown = control.onkeydown = () => void (isScrolling = false);
    control.oninput = () => (isScrolling ? stage.refresh() : preview());
    // A slider let go where it started sends no change.
    control.onchange = control.onpointerup = () => history.commit();
  }
  byId('retrace').onclick = () => {
    preview();
    history.commit();
  };
}
