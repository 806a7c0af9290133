// Sparquet's sources and destinations as Spark's: its names for formats, and its default options.
import { resolve } from "node:path";
import { notSupported, quoteName, quotePath, type RelationOf } from "@sparquet/engine";
import type { Formats } from "../run/formats.ts";
import { TABLE_FORMATS } from "../run/formats.ts";

export type Role = "Reader" | "Writer";

/** It has a path, a table's name in SQL, or neither, where the options say it all. */
export interface SparkSource {
  readonly format: string;
  readonly path?: string;
  readonly table?: string;
  readonly options: Readonly<Record<string, string>>;
}

const FILE_FORMATS = ["parquet", "csv", "json", "txt", "text", "orc", "avro", "xml", "binary", "binaryfile"];
const DATABASES = ["jdbc", "postgresql", "postgres", "mysql", "mariadb", "sqlserver", "mssql", "oracle", "sqlite"];
const SPARK_NAMES = new Map([
  ["txt", "text"],
  ["binary", "binaryFile"],
]);
/** Spark would ignore these, and give other rows. */
const LOCAL_OPTIONS = ["skipRows", "escapeFormulas"];
const GLOBAL_PREFIX = /^global_temp\./i;

export function hasPaths(format: string): boolean {
  return isPlainFiles(format) || isTableFormat(format) || format === "hudi";
}

export function isPlainFiles(format: string): boolean {
  return FILE_FORMATS.includes(format);
}

export function isTableFormat(format: string): boolean {
  return TABLE_FORMATS.includes(format);
}

export function viewAt({ path, options }: RelationOf<"read">): { name: string; isGlobal: boolean; sql: string } {
  const name = path.replace(GLOBAL_PREFIX, "");
  const isGlobal = name !== path || String(options.scope).toLowerCase() === "global";
  return { name, isGlobal, sql: quotePath(isGlobal ? ["global_temp", name] : [name]) };
}

/** A program's own reader or writer is code in this process. */
export function rejectRegistered(formats: Formats, format: string, role: Role): void {
  if ((role === "Reader" ? formats.readers : formats.writers).has(format))
    notSupported(
      `The registered ${role.toLowerCase()} ${quoteName(format)} on a cluster`,
      "Run this pipeline locally.",
    );
}

export function sparkSource(source: RelationOf<"read">, role: Role, workingDirectory: string): SparkSource {
  const { format, path } = source;
  const options = Object.fromEntries(Object.entries(source.options).map(([name, value]) => [name, String(value)]));
  const local = LOCAL_OPTIONS.find((name) => !/^(?:false|0)$/i.test(options[name.toLowerCase()] ?? "0"));
  if (local) notSupported(`The option ${quoteName(local)} on a cluster`, "Spark does not have it.");
  if (format === "view") return { format, table: viewAt(source).sql, options: {} };
  if (format === "kafka") return { format, options: kafkaOptions(path, options, role) };
  if (DATABASES.includes(format))
    return { format: "jdbc", options: "query" in options ? options : { dbtable: path, ...options } };
  if (!hasPaths(format)) return { format, path, options };

  const parts = path.replaceAll("`", "").split(".");
  if (isTableFormat(format) && parts.length > 1 && !parts.includes("") && !/[/:\\]/.test(path))
    return { format, table: quotePath(parts), options };
  const absolute = (given: string): string =>
    /^[a-z][\w+.-]+:\//i.test(given) ? given : resolve(workingDirectory, given);
  if (options.basepath) options.basepath = absolute(options.basepath);
  const defaults = format === "csv" && {
    header: "true",
    escape: '"',
    ...(role === "Reader" && { inferschema: "true" }),
  };
  return { format: SPARK_NAMES.get(format) ?? format, path: absolute(path), options: { ...defaults, ...options } };
}

function kafkaOptions(topic: string, given: Record<string, string>, role: Role): Record<string, string> {
  const { bootstrap_servers: servers, value_column: _value, key_column: _key, ...options } = given;
  const isChosen = "assign" in options || "subscribepattern" in options;
  return {
    ...(servers && { "kafka.bootstrap.servers": servers }),
    ...(role === "Writer" ? { topic } : !isChosen && { subscribe: topic }),
    ...options,
  };
}
