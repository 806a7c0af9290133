// UNPIVOT and TABLESAMPLE.
import { widerType } from "../coercion/widen.ts";
import { fail, notSupported } from "../errors/sparquet-error.ts";
import { columnIdsOf } from "../expressions/traverse.ts";
import { callSyntax, nameSyntax, scalarSyntax } from "../sql/build.ts";
import type { Frame, RelationOf, Syntax } from "../sql/relation.ts";
import { DOUBLE } from "../types/data-type.ts";
import { scopeOf, visibleColumns } from "./frame.ts";
import { bind, bindInput, type Environment } from "./scope.ts";

export function bindUnpivot(node: RelationOf<"unpivot">, environment: Environment): Frame {
  const { groups, valueNames, labelName } = node;
  const input = bindInput(node, environment);
  const scope = scopeOf(environment, [input.columns]);
  if (groups.some(({ columns }) => columns.length !== valueNames.length)) {
    fail("UNPIVOT_VALUE_SIZE_MISMATCH", `Each item of UNPIVOT must have ${valueNames.length} columns.`);
  }
  const bound = groups.map(({ columns }) => columns.map((column) => bind(column, scope)));
  const types = valueNames.map((name, at) => {
    const own = bound.map((group) => group[at].expr.type);
    const mixesText = new Set(own.filter(({ kind }) => kind !== "null").map(({ kind }) => kind === "string")).size > 1;
    return (
      (!mixesText && widerType(own, environment.settings)) ||
      fail("UNPIVOT_VALUE_DATA_TYPE_MISMATCH", `The columns for ${name} have no common type.`)
    );
  });
  const cells = groups.flatMap(({ columns, label }, group) => [
    scalarSyntax(label ?? bound[group].map((column) => column.text()).join("_")),
    ...columns.map((operand, at): Syntax => ({ kind: "cast", operand, type: types[at] })),
  ]);
  const used = columnIdsOf(bound.flat().map(({ expr }) => expr));
  const isKept = visibleColumns(input).map(({ attribute }) => !used.has(attribute.id));
  const call = callSyntax("stack", scalarSyntax(groups.length), ...cells);
  const stacked = {
    kind: "lateral_view",
    input: node.input,
    call,
    outer: false,
    name: "$unpivot",
    columns: [labelName, ...valueNames],
  } as const;
  const condition = callSyntax(
    "or",
    scalarSyntax(node.includeNulls),
    ...valueNames.map((name) => callSyntax("isnotnull", nameSyntax("$unpivot", name))),
  );
  const frame = environment.bindRelation({ kind: "filter", input: stacked, condition }, environment);
  return { plan: frame.plan, columns: visibleColumns(frame).filter((_, at) => isKept[at] ?? true) };
}

export function bindSample({ input, amount, unit, seed }: RelationOf<"sample">, environment: Environment): Frame {
  if (unit === "rows") return environment.bindRelation({ kind: "limit", input, count: amount }, environment);
  if (seed !== undefined) notSupported("TABLESAMPLE with REPEATABLE, whose rows depend on a cluster's partitions,");
  const share: Syntax = callSyntax("/", { kind: "cast", operand: amount, type: DOUBLE }, scalarSyntax(100));
  return environment.bindRelation(
    { kind: "filter", input, condition: callSyntax("<", callSyntax("rand"), share) },
    environment,
  );
}
