// Tells whether two engines wrote the same rows, in any order unless told, and in whatever integer or decimal width each prefers.
import type { DuckDBConnection } from "@duckdb/node-api";

const FLOAT_TOLERANCE = 1e-9;

export interface Checksum {
  readonly exact: string;
  /** For each floating column, a sum in which each row has a weight of its own. */
  readonly floating: readonly number[];
}

export async function checksumOf(duckdb: DuckDBConnection, glob: string, orderedBy?: string): Promise<Checksum> {
  const source = `'${glob.replaceAll("'", "''")}'`;
  // Rows that tie may come in any order, so a place is compared only with its keys.
  const order = orderedBy
    ? ` || ', order ' || (SELECT sum(place) FROM (SELECT hash(row_number() OVER (), ${orderedBy}) AS place FROM ${source}))`
    : "";
  const described = (await duckdb.runAndReadAll(`DESCRIBE FROM ${source}`)).getRows() as [string, string][];
  const columns = described
    .map(([name, type]) => ({ name: `"${name}"`, type }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const isFloating = ({ type }: { type: string }): boolean => type === "DOUBLE" || type === "FLOAT";
  const texts = columns
    .filter((column) => !isFloating(column))
    .map(
      ({ name, type }) =>
        `coalesce(${type.startsWith("DECIMAL") ? `${name}::DECIMAL(38, 8)` : name}::VARCHAR, '<null>')`,
    );
  const hash = `hash(concat_ws('|', '', ${texts.join(", ")}))`;
  const sums = columns
    .filter(isFloating)
    .map(({ name }) => `, fsum(coalesce(abs(${name}) + (${name} > 0)::INT, 7) * (1 + ${hash} % 1000))`);
  const query = `SELECT count(*) || ' rows, ' || coalesce(sum(${hash}), 0)${order} ${sums.join("")} FROM ${source}`;
  const [[exact, ...floating]] = (await duckdb.runAndReadAll(query)).getRows();
  if (String(exact).startsWith("0 rows")) throw new Error(`${glob} has no rows, which would prove nothing.`);
  return { exact: `${columns.map(({ name }) => name)}: ${exact}`, floating: floating as number[] };
}

export function sameChecksum(a: Checksum, b: Checksum): boolean {
  const isClose = (value: number, index: number): boolean =>
    Math.abs(value - b.floating[index]) <= Math.abs(value) * FLOAT_TOLERANCE;
  return a.exact === b.exact && a.floating.length === b.floating.length && a.floating.every(isClose);
}
