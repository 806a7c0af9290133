// One case, in a session of its own.

import { dirname, join } from "node:path";
import { didYouMean, parserOf, scanOf, type Table, TIMESTAMP } from "@sparquet/engine";
import { type Parameters, parametersAt } from "../document/parameters.ts";
import { partsOf } from "../document/parts.ts";
import type { Place } from "../document/place.ts";
import { textsAt } from "../document/syntax.ts";
import { type PipelineResult, snakeCased } from "../result.ts";
import { type LocalBackend, rowsOf } from "../run/local-backend.ts";
import { asFailure } from "../run/progress.ts";
import type { SparquetOptions } from "../session/options.ts";
import { Session } from "../session/session.ts";
import { type Plugin, Sparquet } from "../session/sparquet.ts";
import type { Rows } from "../steps/step.ts";
import { compareRows } from "./compare-rows.ts";
import type { Coverage } from "./coverage.ts";
import { readFixture, tableOfFixture } from "./fixtures.ts";
import { resultDifferences } from "./match-result.ts";
import { Sandbox } from "./sandbox.ts";
import { checkCase } from "./test-file.ts";
import { requireUsed } from "./unused-given.ts";
import { type Edit, editsFor } from "./update.ts";

export interface TestOptions extends Pick<SparquetOptions, "spark" | "strict" | "print"> {
  /** Each is called with every case's session. Their readers and writers are stood in for, like all others. */
  readonly plugins?: readonly Plugin[];
  /** Under each case's own. */
  readonly params?: Parameters;
}

export interface CaseOptions extends TestOptions {
  readonly coverage?: Coverage;
  /** Gives edits that make the expectations true, in place of comparing them. */
  readonly update?: boolean;
}

export interface CaseOutcome {
  readonly name: string;
  /** Where the case is, as `file:line:column`. */
  readonly position: string;
  /** None when it passed. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
  readonly milliseconds: number;
  readonly edits: readonly Edit[];
}

const SEED = 1;

export async function runCase(
  file: string,
  pipelines: Place,
  place: Place,
  options: CaseOptions,
): Promise<CaseOutcome> {
  const started = performance.now();
  const run = new CaseRun(file, place, options);
  const problems = await run.check(textsAt(pipelines)).catch((error) => [asFailure(error).message]);
  const position = (place.node as NonNullable<Place["node"]>).position();
  const warnings = run.results.flatMap((result) => result.warnings);
  return {
    name: place.at("name").text,
    position,
    problems,
    warnings,
    edits: run.edits,
    milliseconds: performance.now() - started,
  };
}

class CaseRun {
  readonly results: PipelineResult[] = [];
  readonly edits: Edit[] = [];
  private readonly sandbox = new Sandbox();
  private readonly destinations = new Set<string>();
  /** Of the pipelines that got past loading their file and the case's fixtures. */
  private readonly documents: Place[] = [];
  private readonly given = new Map<string, Table>();
  /** The pipeline's own time zone, in which fixtures are read. */
  private zone: string | undefined;

  constructor(
    private readonly file: string,
    private readonly place: Place,
    private readonly options: CaseOptions,
  ) {}

  async check(pipelines: readonly string[]): Promise<string[]> {
    const { place, options } = this;
    checkCase(place);
    const expectations = [place.at("expect"), ...place.at("result").items()];
    if (expectations.every((each) => each.entries().length === 0) && !options.update) {
      place.fail("This case expects nothing.", 'Add "expect" or "result", or run with --update.');
    }
    const session = this.newSession();
    try {
      for (const plugin of options.plugins ?? []) await plugin(Sparquet.over(session));
      const params = { ...options.params, ...parametersAt(place.at("params")) };
      for (const pipeline of pipelines) {
        this.results.push(await session.run(join(dirname(this.file), pipeline), { params }));
        if (!this.results.at(-1)?.success) break;
      }
      const problems = this.checkResults();
      if (problems.length > 0 && !this.results.at(-1)?.success) return problems;
      // A pipeline that never started may be the one that uses it.
      if (this.documents.length === pipelines.length)
        requireUsed(place.at("given"), this.documents, this.sandbox.reached);
      return [...problems, ...(await session.withBackend((backend) => this.checkTables(backend)))];
    } finally {
      await session.stop();
    }
  }

  private newSession(): Session {
    const { place, options, sandbox } = this;
    const { coverage, spark, strict, print = () => {} } = options;
    const clock = place.at("now");
    let isGiven = false;
    let startedAt: number | undefined;
    return new Session(
      { spark, strict, print, threads: 1 },
      {
        formats: sandbox,
        settings: (usual) => {
          startedAt ??= usual.now;
          const now = clock.isSet ? parserOf(TIMESTAMP, usual)(clock.text) : startedAt;
          return {
            ...usual,
            seed: SEED,
            now:
              typeof now === "number"
                ? now
                : clock.fail("This is not a time.", 'Write one like "2026-01-01T00:00:00Z".'),
          };
        },
        beforeRun: async (document, backend) => {
          const { steps, destinations } = partsOf(document);
          for (const step of steps) coverage?.declare(step);
          for (const destination of destinations) this.destinations.add(destination.at("path").text);
          if (!isGiven) await this.give(backend);
          isGiven = true;
          this.zone = backend.settings.timeZone;
          this.documents.push(document);
        },
        afterStep: coverage && ((...args) => coverage.record(...args)),
      },
    );
  }

  private async give({ context, settings }: LocalBackend): Promise<void> {
    for (const [path, given] of this.place.at("given").entries()) {
      const table = tableOfFixture(
        path,
        await readFixture(given, true, { ...context, workingDirectory: dirname(this.file) }),
        settings,
      );
      this.given.set(path, table);
      this.sandbox.tables.set(path, table);
      // A `sql` step finds a name of one part only among the views.
      if (/^(?:global_temp\.)?\w+$/i.test(path)) context.views.set(path, { ...table, release() {} });
    }
  }

  private checkResults(): string[] {
    const expected = this.place.at("result");
    const last = this.results[this.results.length - 1];
    const wanted = expected.items();
    const isList = Array.isArray(expected.value);
    const lastWanted = isList ? wanted[this.results.length - 1] : wanted[0];
    // A missing file or a bad fixture is not the failure that a bare `"success": false` means.
    const hasStarted = this.documents.length === this.results.length;
    const expectsFailure =
      (hasStarted && lastWanted?.at("success").value === false) ||
      lastWanted?.at("error").isSet ||
      lastWanted?.at("error_class").isSet;
    if (!last.success && (!expectsFailure || last.errorClass === "MISSING_FIXTURE"))
      return [`The pipeline failed.\n${last.error}`];
    return wanted.flatMap((item, at) => resultDifferences(item, snakeCased(isList ? this.results[at] : last)));
  }

  private async checkTables({ context, settings: usual }: LocalBackend): Promise<string[]> {
    const { place, sandbox, destinations } = this;
    const settings = { ...usual, timeZone: this.zone ?? usual.timeZone };
    const stateOf = async (path: string): Promise<Rows | undefined> => {
      const table = sandbox.tables.get(path) ?? sandbox.tables.get(`global_temp.${path}`);
      return table && rowsOf(scanOf(table), context.execution);
    };
    const expectations = place.at("expect").entries();
    const isEmpty = expectations.length === 0 && !place.at("result").isSet;
    const problems: string[] = [];
    for (const [path, expected] of isEmpty
      ? [...destinations].map((path) => [path, undefined] as const)
      : expectations) {
      const actual = await stateOf(path);
      // After a failure, a given table may be the destination of a pipeline that never started.
      const isSource =
        this.given.has(path) && this.given.get(path) === sandbox.tables.get(path) && this.results.at(-1)?.success;
      if ((!actual || isSource) && !destinations.has(path))
        expected?.fail(`The pipeline has no destination ${path}.`, didYouMean(path, destinations));
      const fixture =
        expected && (await readFixture(expected, false, { ...context, workingDirectory: dirname(this.file) }));
      const unwritten = fixture?.rows.length ? "Nothing was written." : undefined;
      const problem = actual && fixture ? compareRows(fixture, actual, settings) : unwritten;
      if (this.options.update && (problem || !fixture) && !expected?.at("file").isSet)
        this.edits.push(...editsFor(path, fixture, actual, settings));
      else if (problem) problems.push(`${path}: ${problem}`);
    }
    return problems;
  }
}
