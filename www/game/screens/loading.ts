// What is shown until the library and the pictures have come.
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';
import type { Screen, Stage } from './screen';

const BAR = { width: 440, height: 16 };

export class LoadingScreen implements Screen {
  constructor(private readonly stage: Stage) {}

  draw(painter: Painter): void {
    const { text, layout, progress } = this.stage;
    const [x, y] = [layout.width / 2, layout.height / 2];
    painter.text(text.title, x, y - 110, { size: 84, bold: true });
    const bar = { x: x - BAR.width / 2, y, ...BAR };
    painter.panel(bar);
    const width = BAR.height + (BAR.width - BAR.height) * progress;
    painter.panel({ ...bar, width }, Colour.outline, Colour.outline);
    painter.text(text.loading(Math.round(progress * 100)), x, y + 70, { size: 30, colour: Colour.muted });
  }
}
