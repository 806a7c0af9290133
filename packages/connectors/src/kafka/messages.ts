// Rows as Kafka messages, and back.
import {
  arrayType,
  BINARY,
  castTo,
  columnRef,
  type DataType,
  didYouMean,
  fail,
  field,
  INT,
  LONG,
  literal,
  named,
  outputOf,
  type Plan,
  project,
  quoteName,
  resolveContextOf,
  type Schema,
  type Settings,
  STRING,
  structType,
  TIMESTAMP,
  typeText,
} from "@sparquet/engine";
import type { Options } from "../connector.ts";
import { readOptions, text } from "../options.ts";
import { nameFinder } from "../schema/names.ts";

export const MESSAGE_OPTIONS = { value_column: text, key_column: text };

const HEADERS: DataType = arrayType(structType([field("key", STRING), field("value", BINARY)]));

/** What a read gives, as in Spark. */
export const MESSAGE_COLUMNS: Schema = [
  field("key", BINARY),
  field("value", BINARY),
  field("topic", STRING),
  field("partition", INT),
  field("offset", LONG),
  field("timestamp", TIMESTAMP),
  field("timestampType", INT),
];

export const MESSAGE_COLUMNS_WITH_HEADERS: Schema = [...MESSAGE_COLUMNS, field("headers", HEADERS)];

/** The columns `key`, `value`, `partition`, `timestamp` and `headers`, which are null where the rows lack them. */
export function messagesOf(rows: Plan, options: Options, settings: Settings): Plan {
  const { value_column: valueName, key_column: keyName } = readOptions(options, MESSAGE_OPTIONS);
  const columns = outputOf(rows);
  const positionOf = nameFinder(columns, settings);
  const find = (...names: string[]) => names.map((name) => columns[positionOf(name)]).find(Boolean);
  const missing = (name: string, option: string): never =>
    fail(
      "UNRESOLVED_COLUMN.WITH_SUGGESTION",
      `There is no column ${quoteName(name)} for the option ${option}.`,
      didYouMean(
        name,
        columns.map((column) => column.name),
      ),
    );
  const chosen: [string, DataType, ReturnType<typeof find>][] = [
    [
      "key",
      BINARY,
      keyName
        ? (find(keyName, "key") ?? missing(keyName, "key_column"))
        : keyName === ""
          ? find("key")
          : find("header", "key"),
    ],
    ["value", BINARY, find(valueName ?? "payload", "value") ?? missing(valueName ?? "payload", "value_column")],
    ["partition", INT, find("partition")],
    ["timestamp", TIMESTAMP, find("timestamp")],
    ["headers", HEADERS, find("headers")],
  ];
  const context = resolveContextOf(settings);
  return project(
    rows,
    chosen.map(([name, type, column]) => {
      if (column && type === BINARY && !["string", "binary", "null"].includes(column.type.kind)) {
        const message = `A message's ${name} must be text or binary, and ${quoteName(column.name)} is ${typeText(column.type)}.`;
        fail("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", message, "Use to_json, or cast it to a string.");
      }
      return named(name, column ? castTo(columnRef(column), type, context) : literal(null, type));
    }),
  );
}
