// Shows how long a job takes each frame.

/** Browsers blur their clocks to 0.1 ms or worse, so the time shown is a mean. */
const SECONDS_A_READING = 0.5;

export class Stopwatch {
  private reading = { milliseconds: 0, frames: 0, seconds: 0 };

  constructor(private readonly output: HTMLOutputElement) {}

  reset(shown = '…'): void {
    this.reading = { milliseconds: 0, frames: 0, seconds: 0 };
    this.output.value = shown;
  }

  /** `seconds` is how long the frame lasts. */
  time<T>(seconds: number, job: () => T): T {
    const { reading } = this;
    const start = performance.now();
    const result = job();
    reading.milliseconds += performance.now() - start;
    reading.frames += 1;
    reading.seconds += seconds;
    const mean = reading.milliseconds / reading.frames;
    if (reading.seconds >= SECONDS_A_READING) this.reset(mean < 0.01 ? '< 0.01 ms' : `${mean.toFixed(2)} ms`);
    return result;
  }
}
