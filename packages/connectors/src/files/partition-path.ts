// Hive's `k=v` folder names.
import { basename } from "node:path/posix";

const DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";
const ESCAPED = /[^ -~\u0080-\uffff]|["#%'*/:=?\\{[\]^]/g;
/** As in Spark, Windows escapes four more. */
const ESCAPED_HERE = process.platform === "win32" ? new RegExp(`${ESCAPED.source}|[ <>|]`, "g") : ESCAPED;

export function isPartitionFolder(path: string): boolean {
  return basename(path).indexOf("=") > 0;
}

export function partitionFolder(column: string, value: string | null): string {
  // A leading dot would hide the folder from every reader.
  return `${escapeName(column).replace(/^\./, "%2E")}=${value ? escapeName(value) : DEFAULT_PARTITION}`;
}

export function parsePartitionFolder(name: string): { column: string; value: string | null } {
  const equals = name.indexOf("=");
  const value = name.slice(equals + 1);
  const isNull = value === DEFAULT_PARTITION || value === "";
  return { column: unescapePercents(name.slice(0, equals)), value: isNull ? null : unescapePercents(value) };
}

function escapeName(name: string): string {
  return name.replace(
    ESCAPED_HERE,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );
}

export function unescapePercents(name: string): string {
  return name.replace(/(%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());
}
