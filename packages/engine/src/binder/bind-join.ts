import { fail, notSupported } from "../errors/sparquet-error.ts";
import { didYouMean, quoteName } from "../errors/suggest.ts";
import { allOf, TRUE } from "../expressions/expr.ts";
import { resolveCall } from "../functions/resolve.ts";
import { named } from "../plan/build.ts";
import type { Join } from "../plan/plan.ts";
import type { Frame, FrameColumn, RelationOf } from "../sql/relation.ts";
import { bindLateralView } from "./bind-leaves.ts";
import { asCondition } from "./clauses.ts";
import { extend, frameColumn, refOf, scopeOf, visibleColumns } from "./frame.ts";
import { bind, type Environment, sameName } from "./scope.ts";

export function bindJoin(node: RelationOf<"join">, environment: Environment): Frame {
  if (node.lateral) return bindLateral(node, environment);
  const { type, on, build } = node;
  const left = environment.bindRelation(node.left, environment);
  const right = environment.bindRelation(node.right, environment);
  const join: Join = { kind: "join", type, left: left.plan, right: right.plan, condition: TRUE, build };
  if (node.using) return joinByName(join, left, right, node.using, environment);
  const scope = scopeOf(environment, [[...left.columns, ...right.columns]]);
  const condition = on
    ? asCondition(bind(on, scope).expr, on, environment, "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE")
    : TRUE;
  return {
    plan: { ...join, condition },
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

function bindLateral({ left, right, type, on, using }: RelationOf<"join">, environment: Environment): Frame {
  const [table, alias] = right.kind === "alias" ? [right.input, right] : [right, undefined];
  if (table.kind !== "table_function" || type !== "inner" || on || using) return notSupported("A lateral subquery");
  const view = { call: table.call, outer: false, name: alias?.name, columns: alias?.columns };
  return bindLateralView({ kind: "lateral_view", input: left, ...view }, environment);
}
