// Expected rows against actual ones.
import {
  childTypes,
  containsType,
  type DataType,
  elementType,
  identityOf,
  isFloating,
  quoteName,
  type Schema,
  type Settings,
  typeText,
  type Value,
} from "@sparquet/engine";
import { INGESTION_TS } from "../steps/combine.ts";
import type { Rows } from "../steps/step.ts";
import { type Cell, cellJson, cellOfValue, valueOfCell } from "./cells.ts";
import { type DiffLine, diffTable } from "./diff-table.ts";
import { cellsIn, type Fixture, namesIn } from "./fixtures.ts";

const DEFAULT_TOLERANCE = 1e-9;
// Pairing up what is left of both sides takes quadratic time.
const MAX_PAIRED_ROWS = 300;

/** A cell that is no value of its column's type has none, and equals nothing. */
interface ExpectedRow {
  readonly cells: readonly Cell[];
  readonly values: readonly (Value | undefined)[];
}

/** The columns of `actual` that the fixture speaks of. */
export function comparedColumns(fixture: Omit<Fixture, "place">, actual: Schema): Schema {
  const names = namesIn(fixture);
  if (fixture.schema) return actual;
  const [first] = fixture.rows;
  if (names.length > 0) return actual.filter(({ name }) => names.includes(name));
  return Array.isArray(first?.cells) && first.cells.length === actual.length
    ? actual
    : actual.filter(({ name }) => name !== INGESTION_TS);
}

export function schemaText(schema: Schema): string {
  return schema.map(({ name, type }) => `${/^\w+$/.test(name) ? name : quoteName(name)} ${typeText(type)}`).join(", ");
}

/** Says how they differ, if they do. */
export function compareRows(fixture: Fixture, actual: Rows, settings: Settings): string | undefined {
  const { place } = fixture;
  if (fixture.schema && schemaText(fixture.schema) !== schemaText(actual.schema)) {
    return `The schema differs.\n  expected: ${schemaText(fixture.schema)}\n  actual:   ${schemaText(actual.schema)}`;
  }
  const absent = namesIn(fixture).filter((name) => !actual.schema.some((column) => column.name === name));
  if (absent.length > 0) return `It has no column ${absent.join(", ")}. Its columns are ${schemaText(actual.schema)}.`;
  const schema = comparedColumns(fixture, actual.schema);
  const positions = schema.map((column) => actual.schema.indexOf(column));
  const found = actual.rows.map((row) => positions.map((position) => row[position]));
  const wanted = cellsIn(fixture, schema).map(
    (cells): ExpectedRow => ({ cells, values: schema.map(({ type }, at) => valueOfCell(cells[at], type, settings)) }),
  );

  const tolerance = place.at("tolerance").value as number | undefined;
  return diffRows(
    wanted,
    { schema, rows: found },
    settings,
    tolerance ?? undefined,
    place.at("ordered").value === true,
  );
}

/** Says how the rows differ from the wanted ones, which have the same columns, if they do. */
export function diffRows(
  wanted: readonly ExpectedRow[],
  { schema, rows: found }: Rows,
  settings: Settings,
  tolerance = DEFAULT_TOLERANCE,
  isOrdered = false,
): string | undefined {
  const equalCells = ({ values }: ExpectedRow, row: readonly Value[]): boolean[] =>
    schema.map(({ type }, at) => values[at] !== undefined && areEqual(values[at], row[at], type, tolerance));
  const isMatch = (expected: ExpectedRow, row: readonly Value[]): boolean => !equalCells(expected, row).includes(false);
  const show = (row: readonly Value[]): string[] =>
    row.map((value, at) => cellJson(cellOfValue(value, schema[at].type, settings)));
  const changed = (expected: ExpectedRow, row: readonly Value[]): DiffLine => {
    const equal = equalCells(expected, row);
    return {
      kind: "changed",
      cells: show(row).map((text, at) => (equal[at] ? text : `${cellJson(expected.cells[at])} -> ${text}`)),
    };
  };

  const [missing, extra] = unmatched(wanted, found, schema, isMatch);
  const lines: DiffLine[] = [];
  for (const expected of missing) {
    const scores = extra
      .slice(0, missing.length > MAX_PAIRED_ROWS ? 0 : MAX_PAIRED_ROWS)
      .map((row) => equalCells(expected, row).filter(Boolean).length);
    const best = Math.max(...scores);
    const isAlike = best * 2 >= schema.length || (best >= 0 && missing.length === 1 && extra.length === 1);
    lines.push(
      isAlike
        ? changed(expected, extra.splice(scores.indexOf(best), 1)[0])
        : { kind: "missing", cells: expected.cells.map(cellJson) },
    );
  }
  for (const row of extra) lines.push({ kind: "extra", cells: show(row) });
  const names = schema.map(({ name }) => name);
  if (lines.length > 0) return `Expected ${wanted.length} rows, and found ${found.length}.\n${diffTable(names, lines)}`;
  if (!isOrdered) return undefined;
  const moved = wanted.flatMap((expected, at) => (isMatch(expected, found[at]) ? [] : changed(expected, found[at])));
  return moved.length > 0 ? `The rows are right, in another order.\n${diffTable(names, moved)}` : undefined;
}

function unmatched(
  wanted: readonly ExpectedRow[],
  found: Rows["rows"],
  schema: Schema,
  isMatch: (expected: ExpectedRow, row: readonly Value[]) => boolean,
): [ExpectedRow[], (readonly Value[])[]] {
  const isExact = schema.map(({ type }) => !containsType(type, (part) => isFloating(part) || part.kind === "map"));
  const keyOf = (row: readonly (Value | undefined)[]): unknown =>
    identityOf(row.filter((_, at) => isExact[at]).map((value) => value ?? null));
  const buckets = new Map<unknown, (readonly Value[])[]>();
  for (const row of found) buckets.get(keyOf(row))?.push(row) ?? buckets.set(keyOf(row), [row]);
  /** Takes a match out of its bucket, and tells whether there was none. */
  const lacks =
    (test: typeof isMatch) =>
    (expected: ExpectedRow): boolean => {
      const bucket = buckets.get(keyOf(expected.values)) ?? [];
      const at = bucket.findIndex((row) => test(expected, row));
      if (at >= 0) bucket.splice(at, 1);
      return at < 0;
    };
  // Identical rows pair first, so that a near one cannot use up another's partner.
  const isIdentical: typeof isMatch = (expected, row) =>
    isMatch(expected, row) && identityOf(expected.values as Value[]) === identityOf(row);
  return [wanted.filter(lacks(isIdentical)).filter(lacks(isMatch)), [...buckets.values()].flat()];
}

function areEqual(expected: Value, actual: Value, type: DataType, tolerance: number): boolean {
  if (expected === null || actual === null) return expected === actual;
  if (isFloating(type)) {
    const [a, b] = [expected as number, actual as number];
    return (
      a === b || Object.is(a, b) || (Number.isFinite(a) && Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a)))
    );
  }
  if (type.kind !== "array" && type.kind !== "struct" && type.kind !== "map")
    return identityOf(expected) === identityOf(actual);
  const [items, others] = [expected as Value[], actual as Value[]];
  if (items.length !== others.length) return false;
  if (type.kind === "map")
    return others.every((other) => items.some((entry) => areEqual(entry, other, elementType(type), tolerance)));
  const types = childTypes(type);
  return items.every((item, at) => areEqual(item, others[at], types[at % types.length], tolerance));
}
