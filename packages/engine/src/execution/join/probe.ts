// The streaming side of a join. Probe rows keep their order.
import { BATCH_ROWS, type Batch, type Column, dictionaryColumn, integerColumn } from "../../columns/column.ts";
import { scratch, withScratch } from "../../columns/scratch.ts";
import {
  bothValid,
  maskColumn,
  replaceMissingRows,
  rowsWhere,
  take,
  takeBatch,
  takeBytes,
} from "../../columns/take.ts";
import { repeater } from "../../columns/values.ts";
import type { DataType } from "../../types/data-type.ts";
import { pick } from "../operators.ts";
import type { OperatorKind, ScannerKind } from "../parts.ts";
import { type JoinIndex, NO_ROW } from "./join-index.ts";
import { type MatchSpec, matcherOf, type Pairs } from "./matcher.ts";

// Up to this size, a build column of text is handed on as a dictionary, so that later work on it is done once.
const MAX_DICTIONARY_ROWS = 1 << 17;

interface PairSpec extends MatchSpec {
  /** The output is these probe columns, then these build columns. */
  readonly keepProbe: readonly number[];
  readonly keepBuild: readonly number[];
  readonly keepsUnmatchedProbe: boolean;
  /** A flag for each build row, which threads set on a match. Present when unmatched build rows are wanted. */
  readonly matchedBuild?: Uint8Array;
}

export const pairingOperator: OperatorKind<PairSpec> = {
  name: "join_pairs",
  open(spec, next, context) {
    const { index, keepProbe, keepsUnmatchedProbe, matchedBuild } = spec;
    const match = matcherOf(spec, context);
    const buildTakers = spec.keepBuild.map((position) => takerOf(spec.buildColumns[position]));
    // Each probe row has one sure match or none, so the candidates are the answer.
    const isLookUp = index.isUnique && index.exact && !spec.residual && !matchedBuild;
    const emit = ({ length, columns }: Batch, buildRows: Int32Array): void => {
      const present = keepsUnmatchedProbe ? replaceMissingRows(buildRows) : null;
      next({ length, columns: [...columns, ...buildTakers.map((taker) => taker(buildRows, present))] });
    };
    return (batch) => {
      const { candidates, confirm } = match(batch);
      if (isLookUp && (keepsUnmatchedProbe || !candidates.includes(NO_ROW)))
        return emit(pick(batch, keepProbe), candidates);
      const matched = keepsUnmatchedProbe ? scratch.bytes(batch.length).fill(0) : undefined;
      let row = 0;
      const pushSome = (): void => {
        const from = row;
        const [found, nextRow] = enumerate(candidates, index, from);
        row = nextRow;
        const pairs = confirm(found);
        if (matchedBuild) for (let i = 0; i < pairs.buildRows.length; i++) matchedBuild[pairs.buildRows[i]] = 1;
        const { probeRows, buildRows } = matched ? withUnmatched(pairs, matched, from, row) : pairs;
        if (probeRows.length === 0) return;
        const isWholeBatch = isEachRowOnce(probeRows, batch.length);
        emit(isWholeBatch ? pick(batch, keepProbe) : takeBatch(pick(batch, keepProbe), probeRows), buildRows);
      };
      while (row < batch.length) {
        context.checkCancelled();
        withScratch(pushSome);
      }
    };
  },
};

/** Up to a batch of candidate pairs, and the first probe row that has more to give. */
function enumerate(candidates: Int32Array, index: JoinIndex, from: number): [Pairs, number] {
  const probeRows = scratch.int32(BATCH_ROWS + 1);
  const buildRows = scratch.int32(BATCH_ROWS + 1);
  const count = index.isUnique
    ? fillSinglePairs(candidates, from, probeRows, buildRows)
    : fillPairs(candidates, index.next, index.hasNext, from, probeRows, buildRows);
  return [{ probeRows: probeRows.subarray(0, count), buildRows: buildRows.subarray(0, count) }, probeRows[count]];
}

/** Gives the count of pairs, and leaves the row to go on from just after them. */
function fillPairs(
  candidates: Int32Array,
  next: Int32Array,
  hasNext: Uint8Array,
  from: number,
  probeRows: Int32Array,
  buildRows: Int32Array,
): number {
  let count = 0;
  for (let row = from; ; ) {
    probeRows[count] = row;
    if (row === candidates.length || count === BATCH_ROWS) return count;
    const candidate = candidates[row];
    const found = ~candidate >> 31;
    buildRows[count] = candidate;
    count -= found;
    if (((hasNext[(candidate & found) >> 3] >> (candidate & 7)) & found & 1) === 0) row++;
    else candidates[row] = next[candidate] - 1;
  }
}

function fillSinglePairs(candidates: Int32Array, from: number, probeRows: Int32Array, buildRows: Int32Array): number {
  const to = Math.min(candidates.length, from + BATCH_ROWS) | 0;
  let count = 0;
  for (let row = from | 0; row < to; row++) {
    const candidate = candidates[row];
    probeRows[count] = row;
    buildRows[count] = candidate;
    count -= ~candidate >> 31;
  }
  probeRows[count] = to;
  return count;
}

function isEachRowOnce(rows: Int32Array, length: number): boolean {
  let differences = rows.length ^ length;
  if (differences === 0) for (let i = 0; i < rows.length; i++) differences |= rows[i] ^ i;
  return differences === 0;
}

/** Pairs with `NO_ROW` each of the finished rows `from..to` that never matched. */
function withUnmatched(pairs: Pairs, matched: Uint8Array, from: number, to: number): Pairs {
  const [foundProbe, foundBuild] = [pairs.probeRows, pairs.buildRows];
  const probeRows = scratch.int32(foundProbe.length + to - from);
  const buildRows = scratch.int32(probeRows.length);
  let count = 0;
  for (let row = from, pair = 0; row <= to; row++) {
    for (; pair < foundProbe.length && foundProbe[pair] === row; pair++) {
      matched[row] = 1;
      probeRows[count] = row;
      buildRows[count++] = foundBuild[pair];
    }
    if (row < to && matched[row] === 0) {
      probeRows[count] = row;
      buildRows[count++] = NO_ROW;
    }
  }
  return { probeRows: probeRows.subarray(0, count), buildRows: buildRows.subarray(0, count) };
}

function takerOf(column: Column): (rows: Int32Array, present: Uint8Array | null) => Column {
  if (column.kind !== "bytes" || column.length > MAX_DICTIONARY_ROWS)
    return (rows, present) => maskColumn(take(column, rows), present);
  const entries = { ...column, validity: null };
  return (rows, present) =>
    dictionaryColumn(entries, rows, bothValid(column.validity && takeBytes(column.validity, rows), present));
}

interface ExistenceSpec extends MatchSpec {
  readonly type: "semi" | "anti" | "mark";
  readonly keepProbe: readonly number[];
}

export const existenceOperator: OperatorKind<ExistenceSpec> = {
  name: "join_existence",
  open(spec, next, context) {
    const match = matcherOf(spec, context);
    return (batch) => {
      const { candidates, confirm } = match(batch);
      const matched = scratch.bytes(batch.length).fill(0);
      // Each round tries a few more candidates of every row that is still without a match.
      let triesEach = 1;
      const tryMore = (): number => {
        const found = nextCandidates(candidates, spec.index.next, triesEach);
        for (const row of confirm(found).probeRows) {
          matched[row] = 1;
          candidates[row] = NO_ROW;
        }
        triesEach = Math.max(1, Math.floor((BATCH_ROWS * triesEach) / (found.probeRows.length + triesEach)));
        return found.probeRows.length;
      };
      while (withScratch(tryMore) > 0) context.checkCancelled();
      const kept = pick(batch, spec.keepProbe);
      if (spec.type === "mark")
        return next({ length: kept.length, columns: [...kept.columns, integerColumn(1, Int32Array.from(matched))] });
      const rows = rowsWhere(matched, spec.type === "semi" ? 1 : 0);
      if (rows.length > 0) next(takeBatch(kept, rows));
    };
  },
};

function nextCandidates(candidates: Int32Array, next: Int32Array, triesEach: number): Pairs {
  const probeRows = scratch.int32(Math.max(candidates.length, BATCH_ROWS));
  const buildRows = scratch.int32(probeRows.length);
  let count = 0;
  for (let row = 0; row < candidates.length; row++) {
    for (let tries = 0; tries < triesEach && candidates[row] !== NO_ROW && count < probeRows.length; tries++) {
      probeRows[count] = row;
      buildRows[count++] = candidates[row];
      candidates[row] = next[candidates[row]] - 1;
    }
  }
  return { probeRows: probeRows.subarray(0, count), buildRows: buildRows.subarray(0, count) };
}

/** For a semi or anti join whose left is held: it only flags the rows that match, each chain of equal keys once. */
export const markingOperator: OperatorKind<MatchSpec & { readonly matchedBuild: Uint8Array }> = {
  name: "join_marks",
  open(spec, _next, context) {
    const match = matcherOf(spec, context);
    const { matchedBuild, index } = spec;
    return (batch) => {
      const { candidates, confirm } = match(batch);
      const { probeRows, buildRows } = confirm(nextCandidates(candidates, index.next, 1));
      for (let i = 0; i < probeRows.length; i++) {
        // Whoever flagged a key's first row flags the rest.
        if (matchedBuild[buildRows[i]] === 1) candidates[probeRows[i]] = NO_ROW;
        matchedBuild[buildRows[i]] = 1;
      }
      for (let row = 0; row < batch.length; ) {
        withScratch(() => {
          const [found, nextRow] = enumerate(candidates, index, row);
          for (const matched of confirm(found).buildRows) matchedBuild[matched] = 1;
          row = nextRow;
        });
      }
    };
  },
};

interface FlaggedSpec {
  readonly probeTypes: readonly DataType[];
  readonly build: Batch;
  readonly matchedBuild: Uint8Array;
  readonly matched: boolean;
}

/** The build rows that some probe row matched, or that none did, beside nulls. It runs once all the probing is over. */
export const flaggedBuildScanner: ScannerKind<FlaggedSpec> = {
  name: "join_flagged",
  open({ probeTypes, build, matchedBuild, matched }) {
    const nulls = probeTypes.map((type) => repeater(type, null));
    function* batches(rows: Int32Array): Iterable<Batch> {
      for (let from = 0; from < rows.length; from += BATCH_ROWS) {
        const { length, columns } = takeBatch(build, rows.subarray(from, from + BATCH_ROWS));
        yield { length, columns: [...nulls.map((repeat) => repeat(length)), ...columns] };
      }
    }
    return { read: () => [batches(rowsWhere(matchedBuild, matched ? 1 : 0))] };
  },
};
