import { integerColumn, type ListColumn, type StructColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { maskColumn, replaceMissingRows, take } from "../columns/take.ts";
import { repeater } from "../columns/values.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type AggregateSite, defineAggregate } from "../functions/definition.ts";
import { wrongType } from "../functions/signatures.ts";
import { presentComparator } from "../keys/compare-rows.ts";
import { KeyTable } from "../keys/key-table.ts";
import { type DataType, INT } from "../types/data-type.ts";
import { rowsWithoutNulls } from "./count.ts";
import { requireOrderable } from "./pick.ts";
import { ownersOf, RowCollector } from "./row-collector.ts";
import { badWithinGroup, displayDirection, onlyKey } from "./within-group.ts";

/** Which of equally frequent values wins: the least, whichever came first, or the greatest. */
type Preference = -1 | 0 | 1;

/** For each group a row of its most frequent value, or -1. */
function commonestRows(lists: ListColumn, type: DataType, preference: Preference): Int32Array {
  const [values] = (lists.elements as StructColumn).fields;
  const ids = new KeyTable([INT, type]).intern([integerColumn(1, ownersOf(lists)), values], values.length);
  const counts = scratch.int32(values.length).fill(0);
  for (const id of ids) counts[id]++;
  const compare = preference === 0 ? () => 0 : presentComparator(type, values, values);
  return lists.starts.map((start, group) => {
    let best = start < lists.ends[group] ? start : -1;
    for (let row = start + 1; row < lists.ends[group]; row++) {
      if ((counts[ids[row]] - counts[ids[best]] || compare(row, best) * preference) > 0) best = row;
    }
    return best;
  });
}

function preferenceOf(site: AggregateSite): Preference {
  if (site.args.length === 0) return onlyKey(site).descending ? 1 : -1;
  if (site.withinGroup.length > 0)
    badWithinGroup("WRONG_NUM_ORDERINGS", "mode takes an argument or WITHIN GROUP, not both.");
  if (site.args.length === 1) return 0;
  const isDeterministic = site.constant(site.args[1]);
  if (isDeterministic === undefined) fail("NON_FOLDABLE_ARGUMENT", "The second argument of mode must be a constant.");
  if (typeof isDeterministic !== "boolean") wrongType(site, 1, "TRUE or FALSE");
  return isDeterministic ? -1 : 0;
}

export const mode = defineAggregate({
  name: "mode",
  arity: [0, 2],
  ordered: true,
  display: ([values = ""], { args, constant }) =>
    args.length > 1 && constant(args[1]) ? `mode() WITHIN GROUP (ORDER BY ${values} DESC)` : `mode(${values})`,
  // Spark names the column with the direction that was not written.
  displayOrder: (key, { descending }) => displayDirection(key, { descending: !descending }),
  resolve(_, site) {
    const preference = preferenceOf(site);
    const values = site.args[0] ?? site.withinGroup[0].expr;
    if (preference !== 0) requireOrderable("mode", values.type);
    return { args: [], returns: values.type, options: preference, inputs: () => [values] };
  },
  accumulator: ({ type, options }) =>
    new RowCollector({
      types: [type],
      keeps: rowsWithoutNulls,
      finish(lists) {
        const [values] = (lists.elements as StructColumn).fields;
        if (values.length === 0) return repeater(type, null)(lists.length);
        const rows = commonestRows(lists, type, options as Preference);
        const found = replaceMissingRows(rows);
        return maskColumn(take(values, rows), found);
      },
    }),
});
