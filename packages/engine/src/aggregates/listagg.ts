import { BytesBuilder } from "../columns/builder.ts";
import { type BytesColumn, type Column, integerColumn, type ListColumn, type StructColumn } from "../columns/column.ts";
import { encodeText } from "../columns/slice.ts";
import { flatten } from "../columns/take.ts";
import { fail } from "../errors/sparquet-error.ts";
import { fingerprint } from "../expressions/traverse.ts";
import { defineAggregate } from "../functions/definition.ts";
import { constantArgument } from "../functions/signatures.ts";
import type { SortOrder } from "../keys/compare-rows.ts";
import { sortRows } from "../keys/sort-rows.ts";
import { BINARY, INT, STRING } from "../types/data-type.ts";
import { requireOrderable } from "./pick.ts";
import { ownersOf, RowCollector } from "./row-collector.ts";
import { badWithinGroup } from "./within-group.ts";

interface Options {
  readonly delimiter: string | Uint8Array | null;
  readonly orders: readonly SortOrder[];
}

const BY_GROUP: SortOrder = { type: INT, descending: false, nullsFirst: true };

function joined(lists: ListColumn, { delimiter, orders }: Options): Column {
  const [values, ...keys] = (lists.elements as StructColumn).fields;
  const rows = sortRows([integerColumn(1, ownersOf(lists)), ...keys], [BY_GROUP, ...orders], values.length);
  const { bytes, starts, ends } = flatten(values) as BytesColumn;
  const between = typeof delimiter === "string" ? encodeText(delimiter) : (delimiter ?? new Uint8Array(0));
  const builder = new BytesBuilder();
  for (let group = 0; group < lists.length; group++) {
    const own = rows.subarray(lists.starts[group], lists.ends[group]);
    const parts = [...own].flatMap((row) => [between, bytes.subarray(starts[row], ends[row])]);
    builder.appendValue(own.length === 0 ? null : Buffer.concat(parts.slice(1)));
  }
  return builder.build();
}

export const listagg = defineAggregate({
  name: "listagg",
  aliases: ["string_agg"],
  arity: [1, 2],
  ordered: true,
  display: ([values, delimiter = "NULL"], { name }) =>
    `${values.startsWith("DISTINCT ") ? "listagg" : name}(${values}, ${delimiter})`,
  displayOrder: (key, { descending, nullsFirst }) =>
    `${key} ${descending ? "DESC" : "ASC"} NULLS ${nullsFirst ? "FIRST" : "LAST"}`,
  needsWholePartition: ({ args }) => args.length > 1,
  resolve([input, between], site) {
    const type = input.kind === "binary" ? BINARY : STRING;
    if (between && between.kind !== "null" && (between.kind === "binary") !== (type === BINARY)) {
      fail(
        "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
        `The values and the delimiter of ${site.name} must both be text or binary.`,
      );
    }
    const keys = site.withinGroup.map(({ expr }) => expr);
    for (const key of keys) requireOrderable(site.name, key.type);
    const options: Options = {
      delimiter: between ? (constantArgument(site, 1, type) as Options["delimiter"]) : null,
      orders: site.withinGroup.map(({ expr, descending, nullsFirst }) => ({ type: expr.type, descending, nullsFirst })),
    };
    return {
      args: [type],
      returns: type,
      options,
      inputs([values]) {
        if (site.distinct && keys.some((key) => fingerprint(key) !== fingerprint(values))) {
          badWithinGroup(
            "MISMATCH_WITH_DISTINCT_INPUT",
            `With DISTINCT, ${site.name} can be ordered only by its own text.`,
          );
        }
        return [values, ...keys];
      },
    };
  },
  accumulator: ({ args, options }) =>
    new RowCollector({
      types: args.map((arg) => arg.type),
      keeps: ([values]) => values.validity,
      finish: (lists) => joined(lists, options as Options),
    }),
});
