// `sparquet-local/testing`: pipeline tests from TypeScript. A failure is a thrown error, which any test runner shows.
import { Place } from "../document/place.ts";
import { readJson } from "../document/read-json.ts";
import { type CaseOutcome, runCase, type TestOptions } from "./run-case.ts";
import { runTestFile } from "./run-file.ts";

export type { TestOptions };

/** A `bigint`, a `Date` and a `Uint8Array` may stand for cells too. */
export type Row = readonly unknown[] | Readonly<Record<string, unknown>>;

export interface Given {
  /** Spark DDL, such as `id BIGINT, name STRING`. Object rows may go without. */
  readonly schema?: string;
  readonly rows?: readonly Row[];
  readonly file?: string;
}

export interface Expected extends Given {
  readonly ordered?: boolean;
  readonly tolerance?: number;
}

/** As a case in a test file. Its paths are relative to the working directory. */
export interface PipelineCase {
  readonly params?: Readonly<Record<string, unknown>>;
  readonly now?: string | Date;
  readonly given?: Readonly<Record<string, Given>>;
  readonly expect?: Readonly<Record<string, Expected>>;
  /** Any part of the run's result, in its snake_case. */
  readonly result?: object;
}

/** Runs the pipeline, or several in one session, and throws unless all that the case expects holds. */
export async function testPipeline(
  pipeline: string | readonly string[],
  testCase: PipelineCase,
  options: TestOptions = {},
): Promise<void> {
  const text = JSON.stringify({ pipeline, case: { name: String(pipeline), ...testCase } }, spell, 2).replace(
    BIG_INTEGER,
    "$1",
  );
  const root = Place.root(readJson({ file: "test", text }, {}, () => {}));
  settle([await runCase("test", root.at("pipeline"), root.at("case"), options)]);
}

/** Runs every case of a `*.test.json` file, and throws if any fails. */
export async function testFile(file: string, options: TestOptions = {}): Promise<void> {
  settle(await runTestFile(file, options));
}

// JSON.stringify cannot write a bare integer of any size, so one is marked as text and unquoted afterwards.
const BIG_INTEGER = /"\\u0000bigint (-?\d+)"/g;

function spell(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  if (ArrayBuffer.isView(original)) return { hex: Buffer.from(original as Uint8Array).toString("hex") };
  if (typeof value === "bigint") return `\0bigint ${value}`;
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

function settle(outcomes: readonly CaseOutcome[]): void {
  for (const warning of new Set(outcomes.flatMap(({ warnings }) => warnings))) console.warn(`warning: ${warning}`);
  const failures = outcomes.flatMap(({ name, problems }) =>
    problems.length > 0 ? [[name, ...problems].join("\n")] : [],
  );
  if (failures.length > 0) throw new Error(failures.join("\n\n"));
}
