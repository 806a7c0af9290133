import { floatColumn, integerColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { fail } from "../errors/sparquet-error.ts";
import { defineWindowFunction, type WindowFunction } from "../functions/definition.ts";
import type { WindowLayout } from "../functions/window-layout.ts";
import { DOUBLE, INT } from "../types/data-type.ts";

const UP_TO_THIS_ROW = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

type Filler<Target> = (target: Target, layout: WindowLayout) => void;

/** Spark lets the ranks take arguments, and ranks by the order of the window all the same. */
function arityOf(name: string): WindowFunction["arity"] {
  return name.endsWith("rank") ? [0, Infinity] : 0;
}

function numbering(name: string, shownAs: string, fill: Filler<Int32Array>): WindowFunction {
  return defineWindowFunction({
    name,
    arity: arityOf(name),
    display: () => `${shownAs}()`,
    fixedFrame: () => UP_TO_THIS_ROW,
    resolve: () => ({ args: [], returns: INT, nullable: false, inputs: () => [] }),
    evaluate(_call, _args, layout) {
      const numbers = scratch.int32(layout.length);
      fill(numbers, layout);
      return integerColumn(1, numbers);
    },
  });
}

function share(name: string, shownAs: string, frame: string, fill: Filler<Float64Array>): WindowFunction {
  return defineWindowFunction({
    name,
    arity: arityOf(name),
    display: () => `${shownAs}()`,
    fixedFrame: () => frame,
    resolve: () => ({ args: [], returns: DOUBLE, nullable: false, inputs: () => [] }),
    evaluate(_call, _args, layout) {
      const shares = scratch.float64(layout.length);
      fill(shares, layout);
      return floatColumn(shares);
    },
  });
}

const ntile = defineWindowFunction({
  name: "ntile",
  arity: [0, 1],
  display: ([buckets = "1"]) => `ntile(${buckets})`,
  fixedFrame: () => UP_TO_THIS_ROW,
  resolve(types, { args, constant }) {
    const buckets = args.length === 0 ? 1 : types[0].kind === "int" && constant(args[0]);
    if (typeof buckets !== "number" || buckets < 1)
      fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "ntile takes a constant INT above 0.");
    return { args: types, returns: INT, options: buckets, nullable: false };
  },
  evaluate({ options }, _args, { length, partitions: { starts, ends } }) {
    const buckets = options as number;
    const tiles = scratch.int32(length);
    for (let row = 0; row < length; row++) {
      const [position, size] = [row - starts[row], ends[row] - starts[row]];
      const small = Math.floor(size / buckets);
      // The first buckets each take one of the rows left over.
      const inLarge = (size % buckets) * (small + 1);
      tiles[row] = 1 + (position < inLarge ? position / (small + 1) : (size % buckets) + (position - inLarge) / small);
    }
    return integerColumn(1, tiles);
  },
});

export const RANKING: readonly WindowFunction[] = [
  numbering("row_number", "row_number", (numbers, { partitions: { starts } }) => {
    for (let row = 0; row < numbers.length; row++) numbers[row] = row - starts[row] + 1;
  }),
  numbering("rank", "RANK", (numbers, { partitions: { starts }, peers }) => {
    const firstPeers = peers().starts;
    for (let row = 0; row < numbers.length; row++) numbers[row] = firstPeers[row] - starts[row] + 1;
  }),
  numbering("dense_rank", "DENSE_RANK", (numbers, { partitions: { starts }, peers }) => {
    const firstPeers = peers().starts;
    for (let row = 0; row < numbers.length; row++) {
      numbers[row] = starts[row] === row ? 1 : numbers[row - 1] + Number(firstPeers[row] === row);
    }
  }),
  share("percent_rank", "PERCENT_RANK", UP_TO_THIS_ROW, (shares, { partitions: { starts, ends }, peers }) => {
    const firstPeers = peers().starts;
    for (let row = 0; row < shares.length; row++)
      shares[row] = (firstPeers[row] - starts[row]) / Math.max(1, ends[row] - starts[row] - 1);
  }),
  share(
    "cume_dist",
    "cume_dist",
    UP_TO_THIS_ROW.replace("ROWS", "RANGE"),
    (shares, { partitions: { starts, ends }, peers }) => {
      const peerEnds = peers().ends;
      for (let row = 0; row < shares.length; row++)
        shares[row] = (peerEnds[row] - starts[row]) / (ends[row] - starts[row]);
    },
  ),
  ntile,
];
