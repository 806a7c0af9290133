import { fail } from "../errors/sparquet-error.ts";
import { metered } from "../plan/meter.ts";
import type { SortKey } from "../plan/plan.ts";
import type { Frame, Relation, RelationOf } from "../sql/relation.ts";
import { bindDrop, bindDropDuplicates, bindFillNa, bindRename, bindWithColumns } from "./bind-columns.ts";
import { bindJoin } from "./bind-join.ts";
import { bindLateralView, bindTable, bindTableFunction, bindValues, withQualifier } from "./bind-leaves.ts";
import { bindPivot } from "./bind-pivot.ts";
import { bindSample, bindUnpivot } from "./bind-reshape.ts";
import { type OpenFrame, openFrame, openSelect } from "./bind-select.ts";
import { bindSetOperation, bindUnionByName } from "./bind-set-operation.ts";
import { bindWith } from "./bind-with.ts";
import { asCondition, ordinalOf, rowCountOf } from "./clauses.ts";
import { located, refuseAggregates, requireOrderable } from "./errors.ts";
import { refOf, renewed, scopeOf, visibleColumns } from "./frame.ts";
import { bind, bindInput, type Environment } from "./scope.ts";

export function bindRelation(relation: Relation, environment: Environment): Frame {
  return located(relation, () => bindNode(relation, environment));
}

function bindNode(node: Relation, environment: Environment): Frame {
  switch (node.kind) {
    case "table":
    case "read":
      return bindTable(node, environment);
    case "bound":
      // The same frame may stand on both sides of a join.
      return renewed(node.frame);
    case "values":
      return bindValues(node, environment);
    case "table_function":
      return bindTableFunction(node, environment);
    case "lateral_view":
      return bindLateralView(node, environment);
    case "join":
      return bindJoin(node, environment);
    case "set_operation":
      return bindSetOperation(node, environment);
    case "union_by_name":
      return bindUnionByName(node, environment);
    case "with":
      return bindWith(node, environment);
    case "alias":
      return bindAlias(node, environment);
    case "select":
      return openSelect(node, environment).close();
    case "filter":
      return bindFilter(node, environment);
    case "sort":
      return bindSort(node, environment);
    case "limit":
      return bindLimit(node, environment);
    case "repartition": {
      const frame = bindInput(node, environment);
      const keys = node.keys.map((key) => bind(key, scopeOf(environment, [frame.columns])).expr);
      return {
        ...frame,
        plan: { kind: "repartition", input: frame.plan, count: node.count, keys, onlyFewer: node.onlyFewer },
      };
    }
    case "meter":
      return open({ input: node }, environment).close();
    case "pivot":
      return bindPivot(node, environment);
    case "with_columns":
      return bindWithColumns(node, environment);
    case "drop":
      return bindDrop(node, environment);
    case "rename":
      return bindRename(node, environment);
    case "drop_duplicates":
      return bindDropDuplicates(node, environment);
    case "fill_na":
      return bindFillNa(node, environment);
    case "unpivot":
      return bindUnpivot(node, environment);
    case "sample":
      return bindSample(node, environment);
  }
}

function open({ input }: { readonly input: Relation }, environment: Environment): OpenFrame {
  if (input.kind === "meter") {
    // Names resolve as they would without it.
    const inner = open(input, environment);
    const close = (): Frame => {
      const frame = inner.close();
      return { ...frame, plan: metered(frame.plan, input.meter) };
    };
    return { ...inner, close };
  }
  if (input.kind !== "select") return openFrame(environment.bindRelation(input, environment), environment);
  const select = located(input, () => openSelect(input, environment));
  return { ...select, close: () => located(input, select.close) };
}

function bindFilter(node: RelationOf<"filter">, environment: Environment): Frame {
  const input = open(node, environment);
  const expr = input.bindAbove(node.condition, refuseAggregates("a filter", "INVALID_WHERE_CONDITION"));
  const condition = asCondition(expr, node.condition);
  const frame = input.close();
  return { ...frame, plan: { kind: "filter", input: frame.plan, condition } };
}

function bindSort(node: RelationOf<"sort">, environment: Environment): Frame {
  const input = open(node, environment);
  const columns = visibleColumns(input);
  const isAll = (name: string): boolean => name.toLowerCase() === "all";
  const keys = node.keys.flatMap(({ operand, descending, nullsFirst }): SortKey[] => {
    const saysAll =
      node.positional && node.keys.length === 1 && operand.kind === "name" && isAll(operand.parts.join("."));
    const position = node.positional ? ordinalOf(operand, columns.length, "ORDER_BY_POS_OUT_OF_RANGE") : undefined;
    const exprs =
      saysAll && !columns.some(({ name }) => isAll(name))
        ? columns.map(refOf)
        : [
            position === undefined
              ? input.bindAbove(operand, refuseAggregates("this ORDER BY"))
              : refOf(columns[position]),
          ];
    for (const { type } of exprs) requireOrderable(type, operand.span);
    return exprs.map((expr) => ({ expr, descending, nullsFirst }));
  });
  const frame = input.close();
  return { ...frame, plan: { kind: "sort", input: frame.plan, keys } };
}

function bindLimit(node: RelationOf<"limit">, environment: Environment): Frame {
  const frame = bindInput(node, environment);
  const count = node.count ? rowCountOf(node.count, environment) : Number.POSITIVE_INFINITY;
  const offset = node.offset ? rowCountOf(node.offset, environment) : 0;
  return { ...frame, plan: { kind: "limit", input: frame.plan, count, offset } };
}

function bindAlias(node: RelationOf<"alias">, environment: Environment): Frame {
  const frame = withQualifier(bindInput(node, environment), node.name === undefined ? [] : [node.name]);
  const names = node.columns;
  if (!names) return frame;
  if (names.length !== frame.columns.length) {
    fail("ASSIGNMENT_ARITY_MISMATCH", `There are ${names.length} names for ${frame.columns.length} columns.`);
  }
  return renewed({ ...frame, columns: frame.columns.map((column, at) => ({ ...column, name: names[at] })) });
}
