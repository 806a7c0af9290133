import { castTo } from "../coercion/cast.ts";
import { widerType } from "../coercion/widen.ts";
import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import { allOf, columnRef, type Expr, literal, newAttribute, TRUE } from "../expressions/expr.ts";
import { isNullable } from "../expressions/traverse.ts";
import { named, project } from "../plan/build.ts";
import type { Plan } from "../plan/plan.ts";
import { resolveCall } from "../registry/resolve.ts";
import type { Frame, RelationOf } from "../sql/relation.ts";
import { arrayType, BOOLEAN, type DataType, type Field, INT, structType } from "../types/data-type.ts";
import { sameType, typeText } from "../types/type-text.ts";
import { Aggregation } from "./aggregation.ts";
import { distinctRows } from "./distinct.ts";
import { requireComparable } from "./errors.ts";
import { frameOf, refOf, scopeOf, visibleColumns } from "./frame.ts";
import { fieldsOf, type Selected, structOf } from "./names.ts";
import { type Environment, sameName } from "./scope.ts";

interface Side {
  readonly plan: Plan;
  readonly columns: readonly Selected[];
}

function sideOf(frame: Frame): Side {
  return {
    plan: frame.plan,
    columns: visibleColumns(frame).map((column) => ({ name: column.name, expr: refOf(column) })),
  };
}

export function bindSetOperation(
  { operator, all, inputs }: RelationOf<"set_operation">,
  environment: Environment,
): Frame {
  const sides = inputs.map((input) => sideOf(environment.bindRelation(input, environment)));
  if (operator === "union") {
    const union = unionOf(sides, environment);
    return all ? union : distinctRows(union, undefined, environment);
  }
  const [left, right] = widened(sides, environment).map(frameOf);
  left.columns.forEach(requireComparable);
  if (all) return withMultiplicity(operator, left, right, environment);
  const matches = left.columns.map((column, at) =>
    resolveCall("<=>", [refOf(column), refOf(right.columns[at])], environment),
  );
  const type = operator === "intersect" ? "semi" : "anti";
  const plan: Plan = { kind: "join", type, left: left.plan, right: right.plan, condition: allOf(matches) };
  return distinctRows({ ...left, plan }, undefined, environment);
}

/** The sides with the first one's names, and the widest type at each position. */
function widened(sides: readonly Side[], environment: Environment): Plan[] {
  const [first] = sides;
  const odd = sides.find((side) => side.columns.length !== first.columns.length);
  if (odd) {
    const describe = ({ columns }: Side): string => `${columns.length} (${columns.map(({ name }) => name).join(", ")})`;
    fail(
      "NUM_COLUMNS_MISMATCH",
      `Both sides must have as many columns, but one has ${describe(first)} and one ${describe(odd)}.`,
    );
  }
  const types = first.columns.map(({ name }, at) => {
    const found = sides.map((side) => side.columns[at].expr.type);
    return (
      widerType(found, environment.settings) ??
      fail(
        "INCOMPATIBLE_COLUMN_TYPE",
        `Column ${at + 1}, ${quoteName(name)}, has no common type: ${found.map(typeText).join(", ")}.`,
      )
    );
  });
  return sides.map(({ plan, columns }) =>
    project(
      plan,
      columns.map(({ expr }, at) => named(first.columns[at].name, castTo(expr, types[at], environment))),
    ),
  );
}

function unionOf(sides: readonly Side[], environment: Environment): Frame {
  const inputs = widened(sides, environment);
  const output = frameOf(inputs[0]).columns.map(({ attribute }, at) =>
    newAttribute({ ...attribute, nullable: sides.some((side) => isNullable(side.columns[at].expr)) }),
  );
  return frameOf({ kind: "union", inputs, output });
}

/** Counts each row on both sides, then repeats it as often as the operator says. */
function withMultiplicity(
  operator: "intersect" | "except",
  left: Frame,
  right: Frame,
  environment: Environment,
): Frame {
  const call = (name: string, ...args: Expr[]): Expr => resolveCall(name, args, environment);
  const tagged = [left, right].map(sideOf).map(({ plan, columns }, side) => ({
    plan,
    columns: [...columns, { name: "is_left", expr: literal(side === 0, BOOLEAN) }],
  }));
  const union = unionOf(tagged, environment);
  const refs = union.columns.map(refOf);
  const isLeft = refs.pop() as Expr;
  const aggregation = new Aggregation(environment);
  const keys = refs.map((ref, at) => named(left.columns[at].name, aggregation.addKey(ref)));
  const counts = [isLeft, call("not", isLeft)].map((filter) => aggregation.addMeasure("count", [], { filter }));
  const times = castTo(call(operator === "intersect" ? "least" : "-", ...counts), INT, environment);
  const [position, element] = [INT, BOOLEAN].map((type) => newAttribute({ name: "copy", type, nullable: false }));
  const list = call("array_repeat", TRUE, times);
  return frameOf(
    project({ kind: "explode", input: aggregation.over(union.plan), list, outer: false, position, element }, keys),
  );
}

export function bindUnionByName(node: RelationOf<"union_by_name">, environment: Environment): Frame {
  const sides = [node.left, node.right].map((input) => sideOf(environment.bindRelation(input, environment)));
  const [left, right] = sides.map(({ columns }) =>
    columns.map(({ name, expr }) => ({ name, type: expr.type, nullable: true })),
  );
  for (const fields of [left, right]) {
    const repeated = fields.find(
      ({ name }) => fields.filter((other) => sameName(name, other.name, environment.settings)).length > 1,
    );
    if (repeated)
      fail("COLUMN_ALREADY_EXISTS", `A union by name cannot tell two columns ${quoteName(repeated.name)} apart.`);
  }
  const fields = mergedFields(left, right, environment);
  return unionOf(
    sides.map(({ plan, columns }) => ({ plan, columns: arranged(columns, fields, environment) })),
    environment,
  );
}

/** The left fields, then the new right ones, at every depth. Only the names count: types are widened later. */
function mergedFields(left: readonly Field[], right: readonly Field[], environment: Environment): Field[] {
  const merged = (a: DataType, b: DataType | undefined): DataType => {
    if (a.kind === "struct" && b?.kind === "struct") return structType(mergedFields(a.fields, b.fields, environment));
    return a.kind === "array" && b?.kind === "array" ? arrayType(merged(a.element, b.element)) : a;
  };
  return [
    ...left.map((field) => ({ ...field, type: merged(field.type, byName(right, field.name, environment)?.type) })),
    ...right.filter((field) => !byName(left, field.name, environment)),
  ];
}

function byName<Item extends { name: string }>(
  items: readonly Item[],
  name: string,
  environment: Environment,
): Item | undefined {
  return items.find((item) => sameName(item.name, name, environment.settings));
}

function arranged(columns: readonly Selected[], fields: readonly Field[], environment: Environment): Selected[] {
  return fields.map(({ name, type }) => {
    const found = byName(columns, name, environment);
    return { name, expr: found ? reshapedValue(found.expr, type, environment) : literal(null, type) };
  });
}

function reshapedValue(expr: Expr, type: DataType, environment: Environment): Expr {
  if (sameType(expr.type, type)) return expr;
  if (expr.type.kind === "struct" && type.kind === "struct") {
    const scope = scopeOf(environment, []);
    const rebuilt = structOf(arranged(fieldsOf(expr, scope), type.fields, environment), scope);
    return resolveCall("when", [resolveCall("isnotnull", [expr], environment), rebuilt], environment);
  }
  if (expr.type.kind !== "array" || type.kind !== "array") return expr;
  const parameter = newAttribute({ name: "element", type: expr.type.element, nullable: true });
  const element: Expr = { ...columnRef(parameter), kind: "variable" };
  const body = reshapedValue(element, type.element, environment);
  if (body === element) return expr;
  return resolveCall(
    "transform",
    [expr, { kind: "lambda", type: body.type, parameters: [parameter], body }],
    environment,
  );
}
