import { trueRows } from "../../aggregates/count.ts";
import { overDistinctRows } from "../../aggregates/row-collector.ts";
import type { Batch } from "../../columns/column.ts";
import { rowsWhere, take, takeInt32 } from "../../columns/take.ts";
import type { Accumulator, AggregateCall } from "../../functions/definition.ts";
import { aggregateOf } from "../../kernels/analysis.ts";
import { KeyTable } from "../../keys/key-table.ts";
import type { DataType } from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";

interface MeasureSpec {
  readonly call: AggregateCall;
  readonly distinct: boolean;
  /** Positions in the input. */
  readonly args: readonly number[];
  readonly filter?: number;
}

export interface GroupingSpec {
  readonly keyTypes: readonly DataType[];
  /** Positions in the input. */
  readonly keys: readonly number[];
  readonly measures: readonly MeasureSpec[];
}

/** Groups and their running aggregates. */
export class GroupTable {
  private readonly keys: KeyTable;
  private readonly accumulators: readonly Accumulator[];
  private stateWidths: readonly number[] | undefined;

  constructor(
    private readonly spec: GroupingSpec,
    settings: Settings,
  ) {
    this.keys = new KeyTable(spec.keyTypes);
    this.accumulators = spec.measures.map(({ call, distinct }) => {
      const create = (): Accumulator => aggregateOf(call).accumulator(call, settings);
      return distinct
        ? overDistinctRows(
            call.args.map((arg) => arg.type),
            create,
          )
        : create();
    });
  }

  get size(): number {
    return this.keys.size;
  }

  get keyBytes(): number {
    return this.keys.byteSize();
  }

  /** Saves growing step by step. */
  reserve(groupCount: number): void {
    this.keys.reserve(groupCount);
    for (const accumulator of this.accumulators) accumulator.reserve?.(groupCount);
  }

  add({ columns, length }: Batch): void {
    const groups = this.keys.intern(
      this.spec.keys.map((position) => columns[position]),
      length,
    );
    for (const [index, { args, filter }] of this.spec.measures.entries()) {
      const values = args.map((position) => columns[position]);
      const rows = filter === undefined ? undefined : rowsWhere(trueRows(columns[filter]), 1);
      if (rows)
        this.accumulators[index].add(
          takeInt32(groups, rows),
          this.size,
          values.map((column) => take(column, rows)),
        );
      else this.accumulators[index].add(groups, this.size, values);
    }
  }

  /** The keys, then each measure's state. */
  states(): Batch {
    return {
      length: this.size,
      columns: [...this.keys.columns(), ...this.accumulators.flatMap((each) => each.state(this.size))],
    };
  }

  merge({ columns, length }: Batch): void {
    this.stateWidths ??= this.accumulators.map((each) => each.state(0).length);
    let from = this.spec.keys.length;
    const groups = this.keys.intern(columns.slice(0, from), length);
    for (const [index, width] of this.stateWidths.entries()) {
      this.accumulators[index].merge(groups, this.size, columns.slice(from, from + width));
      from += width;
    }
  }

  /** The keys, then each measure's result. Without keys there is one row, even of no input. */
  results(): Batch {
    const length = this.spec.keys.length === 0 ? 1 : this.size;
    return { length, columns: [...this.keys.columns(), ...this.accumulators.map((each) => each.result(length))] };
  }
}
