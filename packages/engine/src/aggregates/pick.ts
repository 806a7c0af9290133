// Aggregates whose result is one of the group's own values.
import { grown } from "../columns/allocator.ts";
import { type Column, integerColumn, type Validity } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { maskColumn } from "../columns/take.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type Accumulator, type AggregateFunction, defineAggregate } from "../functions/definition.ts";
import { requireBinaryCollation } from "../keys/key-table.ts";
import { BOOLEAN, containsType, type DataType } from "../types/data-type.ts";
import { typeText } from "../types/type-text.ts";
import { type Cells, cellsOf } from "./cells.ts";

/** A value for each group, which may be null, and whether the group has been given one. */
class Picks {
  readonly cells: Cells;
  picked: Uint8Array = new Uint8Array(0);
  private present: Uint8Array = new Uint8Array(0);
  private validity: Validity = null;

  constructor(type: DataType) {
    this.cells = cellsOf(type);
  }

  bind(column: Column, groupCount: number): void {
    this.reserve(groupCount);
    this.cells.bind(column);
    this.validity = column.validity;
  }

  pick(row: number, group: number): void {
    const present = this.validity === null ? 1 : this.validity[row];
    this.picked[group] = 1;
    this.present[group] = present;
    if (present === 1) this.cells.assign(row, group);
  }

  column(groupCount: number): Column {
    this.reserve(groupCount);
    const present = this.present.subarray(0, groupCount);
    return maskColumn(this.cells.column(groupCount), present.includes(0) ? present : null);
  }

  reserve(groupCount: number): void {
    this.cells.reserve(groupCount);
    if (groupCount <= this.picked.length) return;
    this.picked = grown(this.picked, groupCount);
    this.present = grown(this.present, groupCount);
  }
}

/** The least or greatest of the last argument; with two arguments, the first one of that row. */
function extreme(types: readonly DataType[], direction: 1 | -1): Accumulator {
  const all = types.map((type) => new Picks(type));
  const best = all[all.length - 1];
  const companion = all.length > 1 ? all[0] : undefined;
  // On a tie, Spark's min and max keep the earlier row, and min_by and max_by take the later.
  const leastGain = companion ? 0 : 1;
  const add: Accumulator["add"] = (groups, groupCount, args) => {
    for (const [index, picks] of all.entries()) picks.bind(args[index], groupCount);
    const { validity } = args[args.length - 1];
    const { cells, picked } = best;
    const rows = scratch.int32(groups.length);
    const contenders = companion ? undefined : cells.contenders?.(groups, picked, direction, rows);
    for (let i = 0, count = contenders ?? groups.length; i < count; i++) {
      const row = contenders === undefined ? i : rows[i];
      const group = groups[row];
      if (validity !== null && validity[row] === 0) continue;
      if (picked[group] === 1 && cells.compare(row, group) * direction < leastGain) continue;
      best.pick(row, group);
      companion?.pick(row, group);
    }
  };
  return {
    add,
    merge: add,
    reserve(groupCount) {
      for (const picks of all) picks.reserve(groupCount);
    },
    state: (groupCount) => all.map((picks) => picks.column(groupCount)),
    result: (groupCount) => all[0].column(groupCount),
  };
}

function byPosition(type: DataType, keepsFirst: boolean, ignoresNulls: boolean): Accumulator {
  const picks = new Picks(type);
  const take = (groups: Int32Array, groupCount: number, values: Column, eligible: Validity): void => {
    picks.bind(values, groupCount);
    const { picked } = picks;
    for (let row = 0; row < groups.length; row++) {
      if ((eligible === null || eligible[row] === 1) && !(keepsFirst && picked[groups[row]] === 1))
        picks.pick(row, groups[row]);
    }
  };
  return {
    add: (groups, groupCount, [values]) => take(groups, groupCount, values, ignoresNulls ? values.validity : null),
    merge: (groups, groupCount, [values, picked]) => take(groups, groupCount, values, picked.validity),
    reserve: (groupCount) => picks.reserve(groupCount),
    state(groupCount) {
      const values = picks.column(groupCount);
      return [values, integerColumn(1, scratch.int32(groupCount), picks.picked.subarray(0, groupCount))];
    },
    result: (groupCount) => picks.column(groupCount),
  };
}

export function requireOrderable(name: string, type: DataType): void {
  if (containsType(type, ({ kind }) => kind === "map" || kind === "calendar_interval" || kind === "variant")) {
    fail("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", `${name} cannot order values of type ${typeText(type)}.`);
  }
  requireBinaryCollation([type], "Ordering");
}

function extremeFunction(name: string, arity: 1 | 2, direction: 1 | -1): AggregateFunction {
  return defineAggregate({
    name,
    arity,
    ordered: arity === 2,
    resolve(types) {
      requireOrderable(name, types[arity - 1]);
      return { args: types, returns: types[0], nullable: true };
    },
    accumulator: ({ args }) =>
      extreme(
        args.map((arg) => arg.type),
        direction,
      ),
  });
}

function booleanFunction(name: string, aliases: readonly string[], direction: 1 | -1): AggregateFunction {
  return defineAggregate({
    name,
    aliases,
    arity: 1,
    resolve: () => ({ args: [BOOLEAN], returns: BOOLEAN, nullable: true }),
    accumulator: () => extreme([BOOLEAN], direction),
  });
}

function positionFunction(name: string, aliases: readonly string[], keepsFirst: boolean): AggregateFunction {
  return defineAggregate({
    name,
    aliases,
    arity: [1, 2],
    ordered: true,
    ignoreNullsAt: 1,
    display: ([value], site) => `${site.name}(${value})`,
    resolve(types, { args, constant }) {
      const ignoresNulls = args.length > 1 && constant(args[1]);
      if (typeof ignoresNulls !== "boolean") {
        fail("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", `The second argument of ${name} must be TRUE or FALSE.`);
      }
      return { args: types, returns: types[0], options: ignoresNulls, nullable: true };
    },
    accumulator: ({ type, options }) => byPosition(type, keepsFirst, options === true),
  });
}

export const PICKING: readonly AggregateFunction[] = [
  extremeFunction("min", 1, -1),
  extremeFunction("max", 1, 1),
  extremeFunction("min_by", 2, -1),
  extremeFunction("max_by", 2, 1),
  booleanFunction("bool_and", ["every"], -1),
  booleanFunction("bool_or", ["any", "some"], 1),
  positionFunction("first", ["first_value", "any_value"], true),
  positionFunction("last", ["last_value"], false),
];
