// Measuring a plan. One with no meter in it runs exactly as it would without this file.
import { columnIdsOf } from "../expressions/traverse.ts";
import type { ScanStatistics } from "../io/source.ts";
import { mapInputs, type Plan } from "./plan.ts";

/** Counts the rows at one place in a plan, and times the nodes between there and the meters below. */
export interface Meter {
  /** One for each time that the place was run. */
  readonly readings: Reading[];
  /** Shared by the threads, and summed over them. */
  readonly nanoseconds: BigInt64Array;
  /** `entry` counts after the filters that move down past it, and times nothing. `sink` times the sink above it too. */
  readonly role?: "entry" | "sink";
  /** Of the latest scan that it timed. */
  scan?: ScanStatistics;
}

interface Reading {
  readonly rows: BigInt64Array;
  /** A later filter had removed rows already. */
  readonly isNarrowed: boolean;
}

export function sharedCounter(): BigInt64Array {
  return new BigInt64Array(new SharedArrayBuffer(8));
}

export function newMeter(role?: Meter["role"]): Meter {
  return { readings: [], nanoseconds: sharedCounter(), role };
}

export function metered(input: Plan, meter: Meter): Plan {
  const owned = (plan: Plan): Plan => {
    if (plan.kind === "meter" || plan.kind === "shared" || plan.owners) return plan;
    const isIdle =
      plan.kind === "project" && plan.columns.every(({ expr }) => expr.kind === "column" || !columnIdsOf([expr]).size);
    return { ...mapInputs(plan, owned), owners: isIdle ? undefined : [meter] };
  };
  return { kind: "meter", input: meter.role === "entry" ? input : owned(input), meter };
}

/** The owners of a node that does the work of two. */
export function jointOwners(outer: Plan, inner: Plan): readonly Meter[] | undefined {
  return outer.owners && inner.owners
    ? [...new Set([...outer.owners, ...inner.owners])]
    : (outer.owners ?? inner.owners);
}

export function sinkOwners(plan: Plan): readonly Meter[] {
  if (plan.kind === "meter") return plan.meter.role === "sink" ? [plan.meter] : [];
  return "input" in plan ? sinkOwners(plan.input) : [];
}
