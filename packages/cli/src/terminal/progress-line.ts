import { countText, type Phase } from "@sparquet/pipeline/internal";
import { createLogUpdate } from "log-update";
import prettyBytes from "pretty-bytes";
import prettyMilliseconds from "pretty-ms";

const BAR_CELLS = 20;

// The cursor stays, so that no way of ending the process can leave it hidden.
export const line = createLogUpdate(process.stderr, { showCursor: true });

/** `milliseconds` is the phase's own age. */
export function progressText({ estimatedRows, pieces, bytes, done }: Phase, milliseconds: number): string {
  const { rows, pieces: finished } = done();
  // Rows move more smoothly than pieces, but their total is only an estimate.
  const share = Math.max(finished / pieces, estimatedRows ? Math.min(rows / estimatedRows, 0.95) : 0);
  const filled = Math.round(share * BAR_CELLS);
  const left = Math.ceil((milliseconds * (1 - share)) / share / 1000) * 1000;
  const facts = [
    rows > 0 && countText(rows, "row"),
    bytes && `${prettyBytes(Math.round(bytes * share))} of ${prettyBytes(bytes)}`,
    share > 0 && share < 1 && `${prettyMilliseconds(left)} left`,
  ];
  const bar = "█".repeat(filled) + "░".repeat(BAR_CELLS - filled);
  return `${estimatedRows ? "reading" : "working"} ${bar} ${facts.filter(Boolean).join(" · ")}`;
}
