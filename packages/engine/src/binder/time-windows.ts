// `window(...)` and `session_window(...)` in a query: each becomes a column of the input, named as the function is.
import { fail } from "../errors/sparquet-error.ts";
import { callSyntax, nameSyntax, scalarSyntax } from "../sql/build.ts";
import type { CallSyntax, Frame, NamedSyntax, Relation, RelationOf, Syntax, Window } from "../sql/relation.ts";
import { CALENDAR_INTERVAL } from "../types/data-type.ts";
import { visibleColumns } from "./frame.ts";
import type { Environment } from "./scope.ts";

export function isTimeWindow(name: string): boolean {
  return name === "window" || name === "session_window";
}

function timeWindowIn(node: unknown): CallSyntax | undefined {
  if (typeof node !== "object" || node === null || "query" in node || "value" in node) return undefined;
  const syntax = node as Syntax;
  if (syntax.kind === "call" && isTimeWindow(syntax.name)) return syntax;
  for (const child of Object.values(node)) {
    const found = timeWindowIn(child);
    if (found) return found;
  }
  return undefined;
}

/** The select's input, and the part of its columns that `*` stands for. */
export function withTimeWindow(
  select: RelationOf<"select">,
  environment: Environment,
): [input: Frame, own: Frame["columns"]] {
  const call = timeWindowIn([select.grouping, select.items]);
  if (!call) {
    const input = environment.bindRelation(select.input, environment);
    return [input, input.columns];
  }
  const keys = select.grouping?.kind === "keys" ? select.grouping.keys.filter((key) => !timeWindowIn(key)) : [];
  const relation = call.name === "window" ? fixedWindows(call, select.input) : sessions(call, keys, select.input);
  const input = environment.bindRelation(relation, environment);
  const columns = input.columns.filter(({ name }) => !name.startsWith("$"));
  return [{ ...input, columns }, visibleColumns({ columns }).filter(({ name }) => name !== call.name)];
}

function withColumn(input: Relation, column: NamedSyntax): Relation {
  return { kind: "with_columns", input, columns: [column] };
}

function fixedWindows(call: CallSyntax, input: Relation): Relation {
  return withColumn(input, { name: "window", operand: callSyntax("explode", { ...call, name: "$time_windows" }) });
}

/** A row opens a session unless it starts by the time that an earlier row of its group ends. */
function sessions({ args }: CallSyntax, keys: readonly Syntax[], input: Relation): Relation {
  if (args.length !== 2) fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "session_window takes a time and a gap.");
  const [start, end] = [nameSyntax("$start"), nameSyntax("$end")];
  const over = (name: string, operand: Syntax, window: Window): Syntax => ({
    ...callSyntax(name, operand),
    over: window,
  });
  const upTo = (to: NonNullable<Window["frame"]>["to"]): Window => ({
    partitionBy: keys,
    orderBy: [{ operand: start, descending: false, nullsFirst: true }],
    frame: { unit: "rows", from: { kind: "preceding" }, to },
  });
  const session: Window = { partitionBy: [...keys, nameSyntax("$session")], orderBy: [] };
  const continues = callSyntax("<=", start, over("max", end, upTo({ kind: "preceding", offset: scalarSyntax(1) })));
  const timed = [
    { name: "$start", operand: callSyntax("$window_time_column", args[0]) },
    { name: "$end", operand: callSyntax("+", start, { kind: "cast", operand: args[1], type: CALENDAR_INTERVAL }) },
  ].reduce(withColumn, input);
  return [
    { name: "$opens", operand: callSyntax("if", continues, scalarSyntax(0), scalarSyntax(1)) },
    { name: "$session", operand: over("sum", nameSyntax("$opens"), upTo({ kind: "current_row" })) },
    {
      name: "session_window",
      operand: callSyntax(
        "named_struct",
        scalarSyntax("start"),
        over("min", start, session),
        scalarSyntax("end"),
        over("max", end, session),
      ),
    },
  ].reduce(withColumn, { kind: "filter", input: timed, condition: callSyntax(">", end, start) });
}
