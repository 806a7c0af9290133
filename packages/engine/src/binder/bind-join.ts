import { fail } from "../errors/sparquet-error.ts";
import { didYouMean, quoteName } from "../errors/suggest.ts";
import { allOf, type Expr, TRUE } from "../expressions/expr.ts";
import { named } from "../plan/build.ts";
import type { Join } from "../plan/plan.ts";
import { resolveCall } from "../registry/resolve.ts";
import type { Frame, FrameColumn, RelationOf, Syntax } from "../sql/relation.ts";
import { bindLateralView } from "./bind-leaves.ts";
import { asCondition } from "./clauses.ts";
import { extend, frameColumn, refOf, scopeOf, visibleColumns } from "./frame.ts";
import { bind, type Environment, sameName } from "./scope.ts";
import { bindInner } from "./subqueries/bind-subquery.ts";
import { sameKeys } from "./subqueries/decorrelate.ts";

export function bindJoin(node: RelationOf<"join">, environment: Environment): Frame {
  if (node.lateral) return bindLateral(node, environment);
  const { type, on, build } = node;
  const left = environment.bindRelation(node.left, environment);
  const right = environment.bindRelation(node.right, environment);
  const join: Join = { kind: "join", type, left: left.plan, right: right.plan, condition: TRUE, build };
  if (node.using) return joinByName(join, left, right, node.using, environment);
  return {
    plan: { ...join, condition: conditionOf(on, left, right, environment) },
    columns: [...leftOutput(join, left.columns), ...rightOutput(join, right.columns)],
  };
}

function optional(column: FrameColumn): FrameColumn {
  return { ...column, attribute: { ...column.attribute, nullable: true } };
}

function leftOutput({ type }: Join, columns: readonly FrameColumn[]): readonly FrameColumn[] {
  return type === "right" || type === "full" ? columns.map(optional) : columns;
}

function rightOutput({ type }: Join, columns: readonly FrameColumn[]): readonly FrameColumn[] {
  if (type === "semi" || type === "anti") return [];
  return type === "left" || type === "full" ? columns.map(optional) : columns;
}

/** Each key comes once and first. The copies that this leaves out stay reachable by a qualified name. */
function joinByName(
  join: Join,
  left: Frame,
  right: Frame,
  using: readonly string[] | "natural",
  environment: Environment,
): Frame {
  const namesOf = (side: Frame): string[] => visibleColumns(side).map((column) => column.name);
  const names =
    using === "natural"
      ? namesOf(left).filter((name) => namesOf(right).some((other) => sameName(name, other, environment.settings)))
      : using;
  const keysOf = (side: Frame, sideName: string): FrameColumn[] =>
    names.map(
      (name) =>
        visibleColumns(side).find((column) => sameName(column.name, name, environment.settings)) ??
        fail(
          "UNRESOLVED_USING_COLUMN_FOR_JOIN",
          `The ${sideName} side of the join has no column ${quoteName(name)}.`,
          didYouMean(name, namesOf(side)),
        ),
    );
  const [leftKeys, rightKeys] = [keysOf(left, "left"), keysOf(right, "right")];
  const pairs = (name: string) =>
    leftKeys.map((key, at) => resolveCall(name, [refOf(key), refOf(rightKeys[at])], environment));
  const plan = { ...join, condition: allOf(pairs("=")) };
  const rest = [
    ...leftOutput(
      join,
      left.columns.filter((column) => !leftKeys.includes(column)),
    ),
    ...rightOutput(
      join,
      right.columns.filter((column) => !rightKeys.includes(column)),
    ),
  ];
  const hide = (columns: readonly FrameColumn[]): FrameColumn[] =>
    columns.map((column) => ({ ...column, hidden: true }));
  const [hiddenLeft, hiddenRight] = [hide(leftOutput(join, leftKeys)), hide(rightOutput(join, rightKeys))];
  if (join.type === "right") return { plan, columns: [...rightKeys, ...rest, ...hiddenLeft] };
  if (join.type !== "full") return { plan, columns: [...leftKeys, ...rest, ...hiddenRight] };
  const merged = hiddenLeft.map((key, at) =>
    named(key.name, resolveCall("coalesce", [refOf(key), refOf(hiddenRight[at])], environment)),
  );
  const keys = merged.map(({ attribute }) => frameColumn(attribute));
  return { plan: extend(plan, merged), columns: [...keys, ...rest, ...hiddenLeft, ...hiddenRight] };
}

function bindLateral(node: RelationOf<"join">, environment: Environment): Frame {
  const { type, on } = node;
  if (node.using) fail("INCOMPATIBLE_JOIN_TYPES", "A LATERAL join takes ON, not USING or NATURAL.");
  if (type !== "inner" && type !== "left") fail("INVALID_LATERAL_JOIN_TYPE", "A LATERAL join is inner, left or cross.");
  const [table, alias] = node.right.kind === "alias" ? [node.right.input, node.right] : [node.right, undefined];
  if (table.kind === "table_function" && type === "inner" && !on) {
    const view = { call: table.call, outer: false, name: alias?.name, columns: alias?.columns };
    return bindLateralView({ kind: "lateral_view", input: node.left, ...view }, environment);
  }
  const left = environment.bindRelation(node.left, environment);
  const { frame, correlated, over } = bindInner(node.right, [left.columns], environment);
  const { plan: right, keys } = over(left.plan, correlated);
  const condition = allOf([...sameKeys(correlated, keys, environment), conditionOf(on, left, frame, environment)]);
  const join: Join = { kind: "join", type, left: left.plan, right, condition };
  return { plan: join, columns: [...left.columns, ...rightOutput(join, frame.columns)] };
}

function conditionOf(on: Syntax | undefined, left: Frame, right: Frame, environment: Environment): Expr {
  const scope = scopeOf(environment, [[...left.columns, ...right.columns]]);
  return on ? asCondition(bind(on, scope).expr, on, "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE") : TRUE;
}
