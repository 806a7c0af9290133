import type { Phase } from "@sparquet/pipeline/internal";

const QUIET_MILLISECONDS = 400;
const FRAME_MILLISECONDS = 100;

/** Shows the phase at work on stderr, once the work has proved long. A short run loads no drawing code. */
export class ProgressDisplay {
  private drawing?: typeof import("./terminal/progress-line.ts");
  private timer?: NodeJS.Timeout;
  private current?: { readonly phase: Phase; readonly started: number };

  readonly watch = (phase: Phase): void => {
    this.current = { phase, started: Date.now() };
    this.timer ??= this.drawAfter(QUIET_MILLISECONDS);
  };

  /** Clears the line, until another phase starts. */
  clear(): void {
    clearTimeout(this.timer);
    this.timer = this.current = undefined;
    this.drawing?.line.clear();
  }

  private drawAfter(milliseconds: number): NodeJS.Timeout {
    const timer = setTimeout(async () => {
      this.drawing ??= await import("./terminal/progress-line.ts");
      if (!this.current || this.timer !== timer) return;
      this.drawing.line(this.drawing.progressText(this.current.phase, Date.now() - this.current.started));
      this.timer = this.drawAfter(FRAME_MILLISECONDS);
    }, milliseconds);
    return timer.unref();
  }
}
