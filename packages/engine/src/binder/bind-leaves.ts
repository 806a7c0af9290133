// Where rows come from: tables, VALUES and generators.
import { castTo } from "../coercion/cast.ts";
import { widerType } from "../coercion/widen.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { quotePath } from "../errors/suggest.ts";
import { newAttribute } from "../expressions/expr.ts";
import { isNullable } from "../expressions/traverse.ts";
import { named, scanOf } from "../plan/build.ts";
import { callSyntax, ONE_ROW, valueSyntax } from "../sql/build.ts";
import type { CallSyntax, Frame, RelationOf } from "../sql/relation.ts";
import { arrayType, LONG } from "../types/data-type.ts";
import { toExact } from "../types/exact.ts";
import { ownName } from "./bind-call.ts";
import { located } from "./errors.ts";
import { extend, frameColumn, frameOf, scopeOf, visibleColumns } from "./frame.ts";
import { bindGenerator, isGenerator } from "./generators.ts";
import { bind, bindInput, type Environment, sameName } from "./scope.ts";

export function withQualifier(frame: Frame, qualifier: readonly string[]): Frame {
  return { plan: frame.plan, columns: visibleColumns(frame).map((column) => ({ ...column, qualifier })) };
}

export function bindTable(leaf: RelationOf<"table" | "read">, environment: Environment): Frame {
  const name = leaf.kind === "table" ? leaf.name : [];
  const common =
    name.length === 1 && environment.commonTables.find((table) => sameName(table.name, name[0], environment.settings));
  if (common) return withQualifier(common.bind(), name);
  const found =
    environment.catalog(leaf) ?? fail("TABLE_OR_VIEW_NOT_FOUND", `There is no table or view ${quotePath(name)}.`);
  return withQualifier(frameOf(scanOf(found)), name);
}

export function bindValues({ rows }: RelationOf<"values">, environment: Environment): Frame {
  const [first] = rows;
  if (rows.some((row) => row.length !== first.length)) {
    fail(
      "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
      `Every row of VALUES must have ${first.length} values, as the first has.`,
    );
  }
  const scope = scopeOf(environment, []);
  const cells = rows.map((row) => row.map((cell) => bind(cell, scope).expr));
  const output = first.map((cell, index) => {
    const name = ownName(cell) ?? `col${index + 1}`;
    const types = cells.map((row) => row[index].type);
    // Unlike a union, VALUES never widens text together with another type.
    const mixesText =
      new Set(types.filter(({ kind }) => kind !== "null").map(({ kind }) => kind === "string")).size > 1;
    const type =
      (mixesText ? undefined : widerType(types, environment.settings)) ??
      fail("INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE", `The values of ${name} have no common type.`);
    return newAttribute({ name, type, nullable: cells.some((row) => isNullable(row[index])) });
  });
  const typed = cells.map((row) => row.map((cell, index) => castTo(cell, output[index].type, environment)));
  return frameOf({ kind: "values", rows: typed, output });
}

export function bindLateralView(view: RelationOf<"lateral_view">, environment: Environment): Frame {
  const input = bindInput(view, environment);
  const { explode, columns } = bindGenerator(
    view.call,
    view.columns,
    scopeOf(environment, [input.columns]),
    view.outer,
  );
  const added = columns.map(({ name, expr }) => named(name, expr));
  const qualifier = view.name === undefined ? [] : [view.name];
  return {
    plan: extend({ ...explode, input: input.plan }, added),
    columns: [...input.columns, ...added.map(({ attribute }) => frameColumn(attribute, qualifier))],
  };
}

export function bindTableFunction({ call }: RelationOf<"table_function">, environment: Environment): Frame {
  const view = { kind: "lateral_view", input: ONE_ROW, outer: false } as const;
  return located(call, () => {
    if (isGenerator(call.name)) return bindLateralView({ ...view, call }, environment);
    if (call.name === "range")
      return bindLateralView({ ...view, call: range(call, environment), columns: ["id"] }, environment);
    if (/^(?:collations|sql_keywords|variant_explode(?:_outer)?)$/.test(call.name)) notSupported(`${call.name}()`);
    return fail("UNRESOLVABLE_TABLE_VALUED_FUNCTION", `There is no table function ${call.name}.`);
  });
}

function range({ args }: CallSyntax, environment: Environment): CallSyntax {
  if (args.length < 1 || args.length > 4) fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "range takes 1 to 4 arguments.");
  const numbers = args.map((arg) => {
    const value = environment.constant(castTo(bind(arg, scopeOf(environment, [])).expr, LONG, environment));
    return BigInt(
      (value as number | bigint | null) ?? fail("NON_FOLDABLE_ARGUMENT", "range takes constants that are not null."),
    );
  });
  const [start, end, step = 1n] = numbers.length === 1 ? [0n, numbers[0]] : numbers;
  if (step === 0n) fail("FAILED_FUNCTION_CALL", "The step of range cannot be 0.");
  if (step > 0n ? start >= end : start <= end) return callSyntax("explode", valueSyntax([], arrayType(LONG, false)));
  const bounds = [start, step > 0n ? end - 1n : end + 1n, step].map((bound) => valueSyntax(toExact(bound), LONG));
  return callSyntax("explode", callSyntax("sequence", ...bounds));
}
