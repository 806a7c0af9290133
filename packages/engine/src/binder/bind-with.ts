// Common table expressions. Each use of one binds it anew, so that no two uses share an id.
import { coerce } from "../coercion/cast.ts";
import { widerType } from "../coercion/widen.ts";
import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import { newAttribute } from "../expressions/expr.ts";
import type { Table } from "../io/source.ts";
import { named, project, scanOf } from "../plan/build.ts";
import { outputOf, type Recursion } from "../plan/plan.ts";
import { type Frame, type Relation, type RelationOf, tableLeavesOf } from "../sql/relation.ts";
import { sameType } from "../types/type-text.ts";
import { frameOf, planOf, refOf, visibleColumns } from "./frame.ts";
import { bindInput, type Environment, sameName } from "./scope.ts";

export function bindWith(node: RelationOf<"with">, outer: Environment): Frame {
  const environment = node.definitions.reduce((before, { name, query }): Environment => {
    const isRecursive = node.recursive && mentions(query, name, before);
    const bind = (): Frame => (isRecursive ? bindRecursion(name, query, before) : before.bindRelation(query, before));
    return withTable(before, name, bind);
  }, outer);
  return bindInput(node, environment);
}

function withTable(environment: Environment, name: string, bind: () => Frame): Environment {
  return { ...environment, commonTables: [{ name, bind }, ...environment.commonTables] };
}

function mentions(query: Relation, name: string, { settings }: Environment): boolean {
  return tableLeavesOf(query).some(
    (leaf) => leaf.kind === "table" && leaf.name.length === 1 && sameName(leaf.name[0], name, settings),
  );
}

function bindRecursion(name: string, query: Relation, environment: Environment): Frame {
  const union = query.kind === "alias" ? query.input : query;
  if (union.kind !== "set_operation" || union.operator !== "union" || mentions(union.inputs[0], name, environment)) {
    fail(
      "INVALID_RECURSIVE_CTE",
      `The recursive query ${quoteName(name)} must be a UNION ALL whose first part does not read it.`,
    );
  }
  if (!union.all) fail("UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE", "A recursive query takes UNION ALL, not UNION.");
  const firstParts = union.inputs.slice(0, -1);
  const start: Relation = firstParts.length > 1 ? { ...union, inputs: firstParts } : firstParts[0];
  const anchor = planOf(
    environment.bindRelation(query.kind === "alias" ? { ...query, input: start } : start, environment),
  );
  const schema = outputOf(anchor).map((attribute) => ({ ...attribute, nullable: true }));
  const previous: Recursion["previous"] = {};
  const table: Table = {
    label: name,
    schema,
    estimatedRows: 1,
    planScan: (request) => (previous.rows as Table).planScan(request),
  };
  const next = environment.bindRelation(
    union.inputs[union.inputs.length - 1],
    withTable(environment, name, () => frameOf(scanOf(table))),
  );
  const columns = visibleColumns(next).map(refOf);
  if (columns.length !== schema.length)
    fail("NUM_COLUMNS_MISMATCH", `The parts of ${quoteName(name)} have different numbers of columns.`);
  const step = columns.map((column, at) => {
    const { type } = schema[at];
    if (!sameType(widerType([type, column.type], environment.settings) ?? column.type, type)) {
      fail(
        "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
        `The recursive part of ${quoteName(name)} changes the type of ${quoteName(schema[at].name)}.`,
        "Cast it in the first part.",
      );
    }
    return named(schema[at].name, coerce(column, type, environment));
  });
  return frameOf({
    kind: "recursion",
    anchor,
    step: project(next.plan, step),
    previous,
    output: schema.map(newAttribute),
  });
}
