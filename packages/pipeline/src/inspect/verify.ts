// Runs a pipeline here and on a cluster, writes nothing, and says how the two differ.
import {
  BOOLEAN,
  DOUBLE,
  fail,
  field,
  identityOf,
  LONG,
  type Settings,
  STRING,
  scalarSyntax,
  type Value,
} from "@sparquet/engine";
import { KeptPass, type Outlet } from "../remote/kept-pass.ts";
import type { PipelineResult } from "../result.ts";
import { localVenue } from "../run/local-venue.ts";
import { PipelineRun } from "../run/pipeline.ts";
import type { Venue } from "../run/venue.ts";
import type { RunOptions } from "../session/options.ts";
import type { Session } from "../session/session.ts";
import { INGESTION_TS } from "../steps/combine.ts";
import type { Backend, Rows } from "../steps/step.ts";
import { cellOfValue } from "../testing/cells.ts";
import { diffRows, schemaText } from "../testing/compare-rows.ts";

interface Comparison {
  /** `input`, `validations`, or a destination's path in the document. */
  readonly subject: string;
  /** The local run's are the expected rows, and the cluster's the actual ones. */
  readonly difference: string | null;
}

interface Verification {
  /** Both runs succeeded, and nothing differs. */
  readonly agrees: boolean;
  readonly comparisons: readonly Comparison[];
  readonly local: PipelineResult;
  readonly remote: PipelineResult;
}

/** Both sides' rows are compared in memory. */
const MAX_ROWS = 1_000_000;
/** Room for a sum in another order. The test runner's default would miss a cent in ten million. */
const TOLERANCE = 1e-12;
const REPORT = "validations.report";
/** Its time, and a message whose examples are any of the failing values. */
const UNSTABLE_IN_REPORT = ["validated_at", "message"];

class Capture {
  /** By the destination's path in the document. */
  readonly destinations = new Map<string, Rows>();

  outletOf(backend: Backend, workingDirectory: string): Outlet {
    return {
      workingDirectory,
      check: async () => {},
      write: async (place, input) => {
        const found = await backend.rows({ kind: "limit", input, count: scalarSyntax(MAX_ROWS + 1) });
        if (found.rows.length > MAX_ROWS)
          fail(
            "TOO_MANY_ROWS",
            `verify compares at most ${MAX_ROWS} rows of a destination.`,
            "Give it a smaller input.",
          );
        this.destinations.set(place.path, found);
        return found.rows.length;
      },
    };
  }
}

export async function verify(
  session: Session,
  pipeline: string | object,
  { remote: url, params, signal }: Pick<RunOptions, "params" | "signal"> & { readonly remote: string },
): Promise<Verification> {
  const cluster = await session.clusterAt(url);
  const [here, there] = [new Capture(), new Capture()];
  let settings!: Settings;
  // The cluster goes first, since it may not be there.
  const remote = await session.run(pipeline, {
    params,
    signal,
    perform: (performance) =>
      cluster.run(performance, undefined, signal, (writing, backend) => ({
        ...there.outletOf(backend, writing.workingDirectory),
        check: (place, rows) => writing.check(place, rows),
      })),
  });
  const local = await session.run(pipeline, {
    params,
    signal,
    perform: ({ document, backend, progress, vocabulary }) => {
      settings = backend.settings;
      const outlet = here.outletOf(backend, backend.context.workingDirectory);
      const venue: Venue = {
        ...localVenue(backend),
        passOver: (main, context) => KeptPass.over(main, document, context, outlet),
      };
      return new PipelineRun(document, venue, progress, vocabulary).run();
    },
  });
  const ran = [local, remote].every(({ errorClass }) => errorClass === null || errorClass === "VALIDATION_FAILED");
  const comparisons: Comparison[] = [];
  const compare = (subject: string, expected?: Rows, actual?: Rows): void => {
    comparisons.push({ subject, difference: differenceOf(subject, expected, actual, settings) ?? null });
  };
  if (ran) {
    compare("input", inputOf(local), inputOf(remote));
    if (local.validationResults.length + remote.validationResults.length > 0)
      compare("validations", verdictsOf(local), verdictsOf(remote));
    for (const subject of new Set([...here.destinations.keys(), ...there.destinations.keys()]))
      compare(subject, here.destinations.get(subject), there.destinations.get(subject));
  }
  const agrees = local.success && remote.success && comparisons.every(({ difference }) => difference === null);
  return { agrees, comparisons, local, remote };
}

function inputOf({ rowsRead, skipped }: PipelineResult): Rows {
  return { schema: [field("rows_read", LONG), field("skipped", BOOLEAN)], rows: [[rowsRead, skipped]] };
}

function verdictsOf({ validationResults }: PipelineResult): Rows {
  const schema = [
    field("rule", STRING),
    field("severity", STRING),
    field("failed_count", LONG),
    field("metric_value", DOUBLE),
  ];
  const rows = validationResults.map(({ checkName, ruleType, severity, failedCount, metricValue }, at) => [
    `${at}: ${checkName || ruleType}`,
    severity,
    failedCount,
    metricValue,
  ]);
  return { schema, rows };
}

function differenceOf(
  subject: string,
  local: Rows | undefined,
  remote: Rows | undefined,
  settings: Settings,
): string | undefined {
  if (!local || !remote) return `Only the ${local ? "local" : "remote"} run writes it.`;
  const [expected, actual] = [schemaText(local.schema), schemaText(remote.schema)];
  if (expected !== actual) return `The schema differs.\n  local:  ${expected}\n  remote: ${actual}`;
  const unstable = subject === REPORT ? UNSTABLE_IN_REPORT : [INGESTION_TS];
  const stable = <Item>(items: readonly Item[]): Item[] =>
    items.filter((_, at) => !unstable.includes(local.schema[at].name));
  const schema = stable(local.schema);
  const [onlyLocal, onlyRemote] = withoutCommon(local.rows.map(stable), remote.rows.map(stable));
  const wanted = onlyLocal.map((values) => ({
    values,
    get cells() {
      return values.map((value, at) => cellOfValue(value, schema[at].type, settings));
    },
  }));
  const diff = diffRows(wanted, { schema, rows: onlyRemote }, settings, TOLERANCE);
  const common = local.rows.length - onlyLocal.length;
  return diff && common > 0 ? `Identical rows, left out below: ${common}.\n${diff}` : diff;
}

/** The diff takes quadratic time over rows that only floating numbers tell apart, so it gets as few as can be. */
function withoutCommon(local: Value[][], remote: Value[][]): [Value[][], Value[][]] {
  const unpaired = new Map<unknown, Value[][]>();
  for (const row of remote) {
    const key = identityOf(row);
    unpaired.get(key)?.push(row) ?? unpaired.set(key, [row]);
  }
  return [local.filter((row) => !unpaired.get(identityOf(row))?.pop()), [...unpaired.values()].flat()];
}
