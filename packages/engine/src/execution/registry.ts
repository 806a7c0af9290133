import { finalAggregateScanner, partialAggregateSink } from "./aggregate/phases.ts";
import { partitionedJoinScanner } from "./join/partitioned.ts";
import { existenceOperator, flaggedBuildScanner, markingOperator, pairingOperator } from "./join/probe.ts";
import { countOperator, handOverOperator } from "./metering.ts";
import { explodeOperator, filterOperator, projectOperator } from "./operators.ts";
import type { OperatorKind, ScannerKind, SinkKind } from "./parts.ts";
import { sortScanner } from "./sort/plan-sort.ts";
import { rangeSink } from "./sort/ranges.ts";
import { topOperator } from "./sort/top.ts";
import { hashingSink, storeSink } from "./store/sinks.ts";
import { heldScanner } from "./store/tables.ts";
import { windowScanner } from "./window/evaluate.ts";
import { topOfEachOperator } from "./window/top-rows.ts";
import { writeSink } from "./write-sink.ts";

function byName<Kind extends { readonly name: string }>(kinds: readonly Kind[]): Readonly<Record<string, Kind>> {
  return Object.fromEntries(kinds.map((kind) => [kind.name, kind]));
}

export const SCANNERS = byName<ScannerKind<never>>([
  heldScanner,
  finalAggregateScanner,
  sortScanner,
  partitionedJoinScanner,
  windowScanner,
  flaggedBuildScanner,
]);

export const OPERATORS = byName<OperatorKind<never>>([
  projectOperator,
  filterOperator,
  explodeOperator,
  topOperator,
  topOfEachOperator,
  pairingOperator,
  existenceOperator,
  markingOperator,
  countOperator,
  handOverOperator,
]);

export const SINKS = byName<SinkKind<never>>([storeSink, hashingSink, writeSink, partialAggregateSink, rangeSink]);
