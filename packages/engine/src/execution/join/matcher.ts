import type { Batch, Column } from "../../columns/column.ts";
import { scratch } from "../../columns/scratch.ts";
import { rowsWhere, take, takeInt32 } from "../../columns/take.ts";
import type { Attribute, Expr } from "../../expressions/expr.ts";
import type { KernelContext } from "../../expressions/implementation.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { compileFilter } from "../../kernels/compile.ts";
import { clearUnequal } from "../../keys/compare-rows.ts";
import { positionsOf } from "../stream.ts";
import { firstCandidates, type JoinIndex } from "./join-index.ts";

export interface MatchSpec {
  readonly probeInputs: readonly Attribute[];
  /** Positions in the probe side. */
  readonly probeKeys: readonly number[];
  readonly nullSafe: readonly boolean[];
  readonly buildInputs: readonly Attribute[];
  /** One for each of `buildInputs`. They have a row even when the side is empty, for `take` to stand nulls on. */
  readonly buildColumns: readonly Column[];
  readonly buildKeys: readonly Column[];
  readonly index: JoinIndex;
  /** What is left of the condition besides the keys. */
  readonly residual?: Expr;
}

export interface Pairs {
  readonly probeRows: Int32Array;
  readonly buildRows: Int32Array;
}

/** One probe batch against the build side. */
interface Matching {
  /** Each probe row's next candidate, for the caller to advance. */
  readonly candidates: Int32Array;
  /** The candidate pairs that really match. */
  confirm(pairs: Pairs): Pairs;
}

export function matcherOf(spec: MatchSpec, context: KernelContext): (batch: Batch) => Matching {
  const { probeInputs, probeKeys, buildInputs, buildColumns, buildKeys, index, residual } = spec;
  const read = columnIdsOf(residual ? [residual] : []);
  const [fromProbe, fromBuild] = [positionsOf(probeInputs, read), positionsOf(buildInputs, read)];
  const residualInputs = [...fromProbe.map((at) => probeInputs[at]), ...fromBuild.map((at) => buildInputs[at])];
  const selectByResidual = residual && compileFilter(residual, residualInputs, context);

  return (batch) => {
    const keys = probeKeys.map((position) => batch.columns[position]);
    const withEqualKeys = (pairs: Pairs): Pairs => {
      const equal = scratch.bytes(pairs.probeRows.length).fill(1);
      for (const [key, position] of probeKeys.entries()) {
        const { type } = probeInputs[position];
        clearUnequal(type, take(keys[key], pairs.probeRows), take(buildKeys[key], pairs.buildRows), equal);
      }
      return equal.includes(0) ? keep(pairs, rowsWhere(equal, 1)) : pairs;
    };
    return {
      candidates: firstCandidates(index, keys, batch.length, spec.nullSafe),
      confirm(candidates) {
        const pairs = index.exact ? candidates : withEqualKeys(candidates);
        const { probeRows, buildRows } = pairs;
        if (!selectByResidual || probeRows.length === 0) return pairs;
        const columns = [
          ...fromProbe.map((at) => take(batch.columns[at], probeRows)),
          ...fromBuild.map((at) => take(buildColumns[at], buildRows)),
        ];
        return keep(pairs, selectByResidual({ length: probeRows.length, columns }));
      },
    };
  };
}

function keep({ probeRows, buildRows }: Pairs, kept: Int32Array): Pairs {
  return { probeRows: takeInt32(probeRows, kept), buildRows: takeInt32(buildRows, kept) };
}
