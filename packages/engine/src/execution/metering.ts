// The running side of meters. Time is taken where a batch passes from one owner's operators to another's: what the call
// takes is the receiver's, and is taken off the sender, whose own call includes it.
import { type Meter, sharedCounter } from "../plan/meter.ts";
import type { Metered } from "../plan/plan.ts";
import { type OperatorKind, specOf } from "./parts.ts";
import { type Stream, through } from "./stream.ts";

/** Shared counts of nanoseconds, which get equal shares. */
type Clocks = readonly BigInt64Array[];

export function clocksOf(owners: readonly Meter[]): Clocks {
  return owners.map(({ nanoseconds }) => nanoseconds);
}

function credit(clocks: Clocks, milliseconds: number): void {
  for (const clock of clocks) Atomics.add(clock, 0, BigInt(Math.round((milliseconds * 1e6) / clocks.length)));
}

export function timed(clocks: Clocks | undefined, work: () => Promise<void>): Promise<void> {
  if (!clocks?.length) return work();
  const started = performance.now();
  return work().finally(() => credit(clocks, performance.now() - started));
}

export const countOperator: OperatorKind<BigInt64Array> = {
  name: "count",
  open: (rows, next) => (batch) => {
    Atomics.add(rows, 0, BigInt(batch.length));
    next(batch);
  },
};

export const handOverOperator: OperatorKind<{ readonly from: Clocks; readonly to: Clocks }> = {
  name: "hand_over",
  open:
    ({ from, to }, next) =>
    (batch) => {
      const started = performance.now();
      next(batch);
      const milliseconds = performance.now() - started;
      credit(to, milliseconds);
      credit(from, -milliseconds);
    },
};

export function counted(stream: Stream, { meter, isNarrowed = false }: Metered): Stream {
  const rows = sharedCounter();
  meter.readings.push({ rows, isNarrowed });
  return through(stream, specOf(countOperator, rows), stream.attributes);
}

/** Scans that have no owner yet are the sender's. */
export function handedOver(stream: Stream, from: readonly Meter[], to: readonly Meter[]): Stream {
  const clocks = clocksOf(from);
  const feeds = stream.feeds.map((feed) => ("scan" in feed ? { clocks, ...feed } : feed));
  return through({ ...stream, feeds }, specOf(handOverOperator, { from: clocks, to: clocksOf(to) }), stream.attributes);
}
