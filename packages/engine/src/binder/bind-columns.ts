// The DataFrame operations that change some columns and leave the others.
import { castTo } from "../coercion/cast.ts";
import { fail } from "../errors/sparquet-error.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { named } from "../plan/build.ts";
import type { NamedExpr } from "../plan/plan.ts";
import { resolveCall } from "../registry/resolve.ts";
import type { Frame, FrameColumn, RelationOf } from "../sql/relation.ts";
import { type DataType, isFloating, isNumeric } from "../types/data-type.ts";
import { distinctRows } from "./distinct.ts";
import { located, refuseAggregates, unresolvedColumn } from "./errors.ts";
import { extend, frameColumn, refOf, reshaped, scopeOf, visibleColumns } from "./frame.ts";
import { bindGenerator, isGeneratorCall } from "./generators.ts";
import { findColumn } from "./names.ts";
import { bind, bindInput, type Environment, sameName } from "./scope.ts";

function isCalled(column: FrameColumn, name: string, { settings }: Environment): boolean {
  return !column.hidden && sameName(column.name, name, settings);
}

export function bindWithColumns(node: RelationOf<"with_columns">, environment: Environment): Frame {
  const input = bindInput(node, environment);
  const scope = scopeOf(environment, [input.columns], refuseAggregates("a step without group_by", "MISSING_GROUP_BY"));
  let { plan, columns } = input;
  const added = node.columns.map(({ name, operand }) => {
    if (!isGeneratorCall(operand)) return named(name, bind(operand, scope).expr);
    const generator = bindGenerator(operand, [name], scope);
    plan = { ...generator.explode, input: plan };
    return named(name, generator.columns[0].expr);
  });
  for (const { attribute } of added) {
    const replaces = (column: FrameColumn): boolean => isCalled(column, attribute.name, environment);
    const column = frameColumn(attribute);
    columns = columns.some(replaces)
      ? columns.map((other) => (replaces(other) ? column : other))
      : [...columns, column];
  }
  return reshaped(input, columns, extend(plan, added));
}

export function bindDrop(node: RelationOf<"drop">, environment: Environment): Frame {
  const input = bindInput(node, environment);
  return reshaped(
    input,
    input.columns.filter((column) => !node.names.some((name) => isCalled(column, name, environment))),
  );
}

export function bindRename(node: RelationOf<"rename">, environment: Environment): Frame {
  return withReplaced(bindInput(node, environment), (column) =>
    isCalled(column, node.from, environment) ? named(node.to, refOf(column)) : undefined,
  );
}

function withReplaced(input: Frame, replace: (column: FrameColumn) => NamedExpr | undefined): Frame {
  const replacements = input.columns.map(replace);
  const columns = input.columns.map((column, at) =>
    replacements[at] ? frameColumn(replacements[at].attribute) : column,
  );
  return reshaped(
    input,
    columns,
    extend(
      input.plan,
      replacements.filter((replacement) => replacement !== undefined),
    ),
  );
}

export function bindDropDuplicates(node: RelationOf<"drop_duplicates">, environment: Environment): Frame {
  const input = bindInput(node, environment);
  const keys = node.keys?.flatMap((name) => {
    const matches = input.columns.filter((column) => isCalled(column, name, environment));
    return matches.length > 0 ? matches : unresolvedColumn([name], visibleColumns(input));
  });
  return distinctRows(input, keys, environment);
}

export function bindFillNa(node: RelationOf<"fill_na">, environment: Environment): Frame {
  const input = bindInput(node, environment);
  const scope = scopeOf(environment, [input.columns]);
  const { expr: value } = bind(node.value, scope);
  const listed = node.columns?.map((name) =>
    located(name, () => {
      if (name.kind !== "name") return fail("INVALID_USAGE_OF_STAR_OR_REGEX", "fill_na takes the names of columns.");
      const match = findColumn(name.parts, scope) ?? unresolvedColumn(name.parts, input.columns);
      return match.fields.length === 0 ? match.column : undefined;
    }),
  );
  const sortOf = (type: DataType): string => (isNumeric(type) ? "number" : type.kind);
  const call = (name: string, ...args: Expr[]): Expr => resolveCall(name, args, environment);
  return withReplaced(input, (column) => {
    const { type } = column.attribute;
    if (column.hidden || (listed && !listed.includes(column))) return undefined;
    if (node.matchingType && sortOf(type) !== sortOf(value.type)) return undefined;
    const ref = refOf(column);
    const present = isFloating(type) ? call("when", call("!=", ref, literal(Number.NaN, type)), ref) : ref;
    return named(column.name, castTo(call("coalesce", present, castTo(value, type, environment)), type, environment));
  });
}
