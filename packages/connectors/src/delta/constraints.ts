// What a table demands of each row. It is checked on the staged files, which costs a read of only the columns concerned.
import {
  allJsonFields,
  BOOLEAN,
  bindCondition,
  columnIdsOf,
  type DataType,
  type Execution,
  FALSE,
  fail,
  newAttribute,
  notSupported,
  quoteName,
  resolveCall,
  resolveContextOf,
  type Settings,
  type Table,
  typeText,
} from "@sparquet/engine";
import { showRows } from "../merge/matches.ts";
import { scanAs } from "../merge/target.ts";
import { asNullable } from "../schema/merge.ts";
import { TABLE_NAME_RULES } from "../schema/names.ts";
import type { Layout } from "./layout.ts";

const CHECK_PREFIX = "delta.constraints.";
const LENGTH_KEY = "__CHAR_VARCHAR_TYPE_STRING";

interface Constraint {
  readonly errorClass: string;
  readonly label: string;
  /** A row passes only where this is true; null fails. */
  readonly sql: string;
}

type RowCheck = (rows: () => Promise<Table>, execution: Execution) => Promise<void>;

export function bindConstraints(layout: Layout, settings: Settings): RowCheck {
  const columns = asNullable(layout.schema).map(newAttribute);
  const constraints = constraintsOf(layout).map((constraint) => ({
    ...constraint,
    holds: bindCondition(constraint.sql, { T: columns }, { ...settings, ...TABLE_NAME_RULES }),
  }));
  return async (rows, execution) => {
    if (constraints.length === 0) return;
    const input = scanAs(await rows(), columns);
    for (const { errorClass, label, holds } of constraints) {
      const condition = resolveCall(
        "not",
        [{ kind: "coalesce", type: BOOLEAN, args: [holds, FALSE] }],
        resolveContextOf(settings),
      );
      const used = columnIdsOf([holds]);
      const row = await showRows(
        { kind: "filter", input, condition },
        columns.filter(({ id }) => used.has(id)),
        1,
        execution,
      );
      if (row) fail(errorClass, `${label} is violated by the row ${row}.`);
    }
  };
}

function constraintsOf({ configuration, schema, jsonSchema }: Layout): Constraint[] {
  const constraints: Constraint[] = [];
  const check = (label: string, sql: string, errorClass = "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"): void => {
    constraints.push({ errorClass, label, sql });
  };
  for (const [key, sql] of Object.entries(configuration)) {
    if (sql && key.toLowerCase().startsWith(CHECK_PREFIX))
      check(`The CHECK constraint ${key.slice(CHECK_PREFIX.length)} (${sql})`, sql);
  }
  for (const { name, type, nullable, generatedAs } of schema) {
    const column = quoteName(name);
    if (generatedAs)
      check(
        `The generated column ${column} (${generatedAs})`,
        `${column} <=> CAST((${generatedAs}) AS ${typeText(type)})`,
      );
    const notNull = notNullSql(column, type, nullable, 0);
    if (notNull) check(`The NOT NULL constraint in ${column}`, notNull, "DELTA_NOT_NULL_CONSTRAINT_VIOLATED");
  }
  for (const field of allJsonFields(jsonSchema)) {
    const { "delta.invariants": invariant, [LENGTH_KEY]: limited } = field.metadata ?? {};
    if (typeof invariant === "string") {
      const sql: string = JSON.parse(invariant).expression.expression;
      check(`The invariant (${sql})`, sql);
    }
    if (typeof limited !== "string") continue;
    const column = quoteName(field.name);
    const length = jsonSchema.fields.includes(field) && /^varchar\((\d+)\)$/i.exec(limited)?.[1];
    if (!length) notSupported(`Writing to a Delta table whose column ${column} is ${limited}`);
    check(
      `The length of ${column} (${limited})`,
      `${column} IS NULL OR length(${column}) <= ${length}`,
      "DELTA_EXCEED_CHAR_VARCHAR_LIMIT",
    );
  }
  return constraints;
}

/** Absent when a null may stand anywhere in the value. */
function notNullSql(value: string, type: DataType, nullable: boolean, depth: number): string | undefined {
  const each = (list: string, element: DataType, containsNull: boolean): string | undefined => {
    const inner = notNullSql(`item${depth}`, element, containsNull, depth + 1);
    return inner && `forall(${list}, item${depth} -> ${inner})`;
  };
  let parts: (string | undefined)[] = [];
  if (type.kind === "struct")
    parts = type.fields.map((own) => notNullSql(`${value}.${quoteName(own.name)}`, own.type, own.nullable, depth));
  if (type.kind === "array") parts = [each(value, type.element, type.containsNull)];
  if (type.kind === "map")
    parts = [
      each(`map_keys(${value})`, type.key, true),
      each(`map_values(${value})`, type.value, type.valueContainsNull),
    ];
  const inside = parts.filter(Boolean);
  if (!nullable) return [`${value} IS NOT NULL`, ...inside].join(" AND ");
  return inside.length > 0 ? `(${value} IS NULL OR ${inside.join(" AND ")})` : undefined;
}
