// Plain output, which costs nothing to load.
import { snakeCased } from "@sparquet/pipeline/internal";

export function out(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function aside(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function jsonLine(result: object): string {
  return JSON.stringify(snakeCased(result));
}

/** Whether a stream may have colour and animation. */
export function isLively(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** The first Ctrl-C lets the work remove what it staged; a second one ends the process. */
export function interruption(): AbortSignal {
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  return interrupt.signal;
}
