// A query's answer as text, in the form in which Spark's are recorded, and how two answers are compared.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Sparquet } from "@sparquet/pipeline";
import { DataType, type Table } from "apache-arrow";

export type Conf = Readonly<Record<string, string>>;
export type Row = readonly (string | null)[];

export interface Rows {
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly rows: readonly Row[];
}
export interface Failure {
  /** The main error condition. Null where Spark has no stable one, or where we crash. */
  readonly error: string | null;
  readonly message?: string;
}
export type Answer = Rows | Failure;

export interface Question {
  readonly sql: string;
  readonly conf?: Conf;
  readonly ordered?: boolean;
  /** Floating-point numbers may differ in their last digits. */
  readonly approx?: boolean;
}
export type RecordedCase = Question & Answer & { readonly id: string; readonly tier: number };

export const DEFAULT_CONF: Conf = { "spark.sql.ansi.enabled": "true", "spark.sql.session.timeZone": "UTC" };
const TOLERANCES = { double: 1e-13, float: 1e-6 };
const FOLDER = "test/conformance/sql";

function linesOf(file: string): string[] {
  return readFileSync(join(FOLDER, file), "utf8").trimEnd().split("\n");
}

export function recordedCases(): RecordedCase[] {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".jsonl"));
  return files.flatMap(linesOf).map((line) => JSON.parse(line));
}

/** Tier 1 is what everyday pipelines use, 2 the rest of what a data team meets, and 3 is rare. */
export function sparkFunctions(): { name: string; group: string; tier: number }[] {
  const rows = linesOf("functions.tsv")
    .slice(1)
    .map((line) => line.split("\t"));
  return rows.map(([name, group, tier]) => ({ name, group, tier: Number(tier) }));
}

/** Answers questions with one session for each set of configs. */
export class Answerer {
  private readonly sessions = new Map<string, Sparquet>();

  constructor(private readonly open: (spark: { configs: Conf }) => Sparquet) {}

  async answer({ sql, conf }: Question): Promise<Answer> {
    const key = JSON.stringify(conf);
    try {
      const session = this.sessions.get(key) ?? this.open({ configs: { ...DEFAULT_CONF, ...conf } });
      this.sessions.set(key, session);
      const { fields } = (await session.sql(sql)).schema;
      const names = fields.map((_, at) => `c${at}`);
      const select = async (items: string[]) =>
        rowsOf(await session.sql(`SELECT ${items.join()} FROM (${sql}\n) AS t(${names.join()})`));
      const texts = names.map((name, at) =>
        DataType.isBinary(fields[at].type) ? `hex(${name})` : `CAST(${name} AS STRING)`,
      );
      const rows = await select([...names.map((name) => `typeof(${name})`), ...texts]);
      const types = rows[0] ?? (await select(names.map((name) => `typeof(first(${name}))`)))[0];
      return {
        columns: fields.map(({ name }, at) => ({ name, type: types[at] as string })),
        rows: rows.map((row) => row.slice(names.length)),
      };
    } catch (error) {
      const { errorClass, message } = error as Error & { errorClass?: string };
      return { error: errorClass?.split(".")[0] ?? null, message: errorClass ? message : (error as Error).stack };
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.stop()));
  }
}

function rowsOf(table: Table): Row[] {
  const columns = table.schema.fields.map((_, at) => [...(table.getChildAt(at) ?? [])]);
  return Array.from({ length: table.numRows }, (_, row) => columns.map((column) => column[row]));
}

/** How our answer differs from Spark's in error class, types or values; `undefined` when it does not. */
export function difference({ ordered, approx }: Question, spark: Answer, ours: Answer): string | undefined {
  const told = (want: unknown, got: unknown) => `Spark: ${JSON.stringify(want)}, ours: ${JSON.stringify(got)}`;
  if ("error" in spark || "error" in ours) {
    const isAlike = "error" in spark && "error" in ours && ours.error && (spark.error ?? ours.error) === ours.error;
    const brief = (answer: Answer) =>
      "error" in answer ? (answer.message?.slice(0, 200) ?? answer.error) : answer.rows;
    return isAlike ? undefined : told(brief(spark), brief(ours));
  }
  const [types, ourTypes] = [spark, ours].map(({ columns }) => columns.map(({ type }) => type));
  if (types.join() !== ourTypes.join()) return told(types, ourTypes);
  const isSame = (a: Row, b: Row) => a.every((cell, at) => sameCell(cell, b[at], types[at], approx));
  const spare = [...ours.rows];
  const missing = spark.rows.filter((row, position) => {
    const at = ordered ? 0 : spare.findIndex((other) => isSame(row, other));
    if (ordered ? !ours.rows[position] || !isSame(row, ours.rows[position]) : at < 0) return true;
    spare.splice(at, 1);
    return false;
  });
  return missing.length + spare.length === 0 ? undefined : told(missing, ordered ? ours.rows : spare);
}

function sameCell(want: string | null, got: string | null, type: string, approx = false): boolean {
  if (want === got) return true;
  if (!approx || !want || !got || (type !== "double" && type !== "float")) return false;
  return Math.abs(Number(want) - Number(got)) <= TOLERANCES[type] * Math.abs(Number(want));
}
