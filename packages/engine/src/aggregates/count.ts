import { type Column, type IntegerColumn, integerColumn, type Validity } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { bothValid, flatten } from "../columns/take.ts";
import { writeInt64 } from "../columns/words.ts";
import { type Accumulator, type AggregateFunction, defineAggregate } from "../functions/definition.ts";
import { BOOLEAN, LONG } from "../types/data-type.ts";
import { Totals } from "./totals.ts";

class Counter extends Totals implements Accumulator {
  constructor(private readonly countedRows: (args: readonly Column[]) => Validity) {
    super(1);
  }

  add(groups: Int32Array, groupCount: number, args: readonly Column[]): void {
    this.countRows(groups, groupCount, this.countedRows(args));
  }

  result(groupCount: number): Column {
    const counts = this.reserve(groupCount);
    const words = scratch.int32(groupCount * 2);
    for (let group = 0; group < groupCount; group++) writeInt64(words, group, counts[group]);
    return integerColumn(2, words);
  }
}

export function rowsWithoutNulls(args: readonly Column[]): Validity {
  return args.reduce<Validity>((valid, arg) => bothValid(valid, arg.validity), null);
}

export function trueRows(column: Column): Uint8Array {
  const { words, validity } = flatten(column) as IntegerColumn;
  const flags = scratch.bytes(words.length);
  flags.set(words);
  return bothValid(flags, validity) as Uint8Array;
}

export const count = defineAggregate({
  name: "count",
  arity: [0, Infinity],
  display: (args) => `count(${args.join(", ") || "1"})`,
  resolve: (types) => ({ args: types, returns: LONG, nullable: false }),
  accumulator: () => new Counter(rowsWithoutNulls),
});

export const COUNTING: readonly AggregateFunction[] = [
  count,
  defineAggregate({
    name: "count_if",
    arity: 1,
    resolve: () => ({ args: [BOOLEAN], returns: LONG, nullable: false }),
    accumulator: () => new Counter(([condition]) => trueRows(condition)),
  }),
];
