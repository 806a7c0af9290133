// Finding partition columns, and their types, from folder names.
import { dirname, relative } from "node:path/posix";
import {
  DATE,
  type DataType,
  DOUBLE,
  decimalType,
  fail,
  field,
  INT,
  LONG,
  parserOf,
  quoteName,
  type Schema,
  STRING,
  TIMESTAMP,
  typeText,
  type Value,
} from "@sparquet/engine";
import type { ConnectorContext } from "../connector.ts";
import { nameFinder, nameKey } from "../schema/names.ts";
import type { ListedFile } from "./listing.ts";
import { isPartitionFolder, parsePartitionFolder } from "./partition-path.ts";

interface Partitions {
  readonly schema: Schema;
  /** For each file, a value for each column. */
  readonly values: readonly (readonly Value[])[];
}

const INTEGER = /^[+-]?\d+$/;
const FRACTION = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|Infinity|NaN)$/i;
const DAY_OR_TIME = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d)?)?$/;

export function discoverPartitions(
  files: readonly ListedFile[],
  declared: Schema,
  context: ConnectorContext,
): Partitions {
  const { settings } = context.execution;
  const folders = files.map(({ base, path }) =>
    relative(base, dirname(path)).split("/").filter(isPartitionFolder).map(parsePartitionFolder),
  );
  const layouts = folders.map((own) => own.map(({ column }) => nameKey(column, settings)).join("/"));
  const odd = layouts.findIndex((layout) => layout !== layouts[0]);
  if (odd >= 0) {
    const message = `${files[0].path} and ${files[odd].path} are not partitioned by the same columns.`;
    fail("CONFLICTING_PARTITION_COLUMN_NAMES", message, "Read them separately, or set `recursiveFileLookup`.");
  }

  const declaredAt = nameFinder(declared, settings);
  const schema = (folders[0] ?? []).map(({ column }, position) => {
    const texts = [...new Set(folders.flatMap((own) => own[position].value ?? []))];
    return field(column, declared[declaredAt(column)]?.type ?? inferType(column, texts, context));
  });
  const parsers = schema.map(({ name, type }) => {
    const parse = parserOf(type, settings);
    return (text: string): Value =>
      parse(text) ??
      fail(
        "INVALID_PARTITION_VALUE",
        `The value ${text} of the partition ${quoteName(name)} is not ${typeText(type)}.`,
      );
  });
  return {
    schema,
    values: folders.map((own) => own.map(({ value }, i) => (value === null ? null : parsers[i](value)))),
  };
}

function inferType(column: string, texts: readonly string[], context: ConnectorContext): DataType {
  const fits = (type: DataType, some = texts): boolean => {
    const parse = parserOf(type, context.execution.settings);
    return some.every((text) => parse(text) !== undefined);
  };
  const integers = texts.filter((text) => INTEGER.test(text));
  if (texts.length === 0) return STRING;
  if (integers.length === texts.length) {
    const padded = texts.find((text) => /^0\d\d/.test(text));
    if (padded) {
      const detail = `The partition ${quoteName(column)} stays text, for its value ${padded}.`;
      context.differs("partition-leading-zeros", detail);
      return STRING;
    }
    const digits = texts.reduce((most, text) => Math.max(most, text.replace(/^[+-]/, "").length), 0);
    return [INT, LONG].find((type) => fits(type)) ?? (digits <= 38 ? decimalType(digits, 0) : STRING);
  }
  // Spark does not widen a long to a double, which could round it.
  if (texts.every((text) => FRACTION.test(text))) return fits(INT, integers) && fits(DOUBLE) ? DOUBLE : STRING;
  if (!texts.every((text) => DAY_OR_TIME.test(text))) return STRING;
  const type = texts.some((text) => text.includes(" ")) ? TIMESTAMP : DATE;
  return fits(type) ? type : STRING;
}
