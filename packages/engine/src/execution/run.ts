import { retainBatch } from "../columns/copy.ts";
import { columnValues } from "../columns/values.ts";
import { newAttribute } from "../expressions/expr.ts";
import type { Table } from "../io/source.ts";
import { type Chunk, readChunk, releaseChunks } from "../memory/chunks.ts";
import { explainPlan } from "../optimizer/explain.ts";
import { optimize } from "../optimizer/optimize.ts";
import { passThrough, project, scanOf } from "../plan/build.ts";
import type { Consumer, Execution, PlanRunner, StoredTable } from "../plan/execution.ts";
import { sinkOwners } from "../plan/meter.ts";
import { inputsOf, mapInputs, outputOf, type Plan, type SharedInput } from "../plan/plan.ts";
import { field, LONG } from "../types/data-type.ts";
import type { Settings } from "../types/settings.ts";
import { specOf } from "./parts.ts";
import { Query, type SharedRows } from "./query.ts";
import type { Scheduler } from "./scheduler.ts";
import { SharedPass } from "./shared-pass.ts";
import { storeAll } from "./store/streams.ts";
import { storedTable } from "./store/tables.ts";
import type { Stream } from "./stream.ts";
import { writeSink } from "./write-sink.ts";

interface RunHost {
  readonly scheduler: Scheduler;
  /** The tables that are not yet released, for the engine to release when it stops. */
  readonly stored: Set<StoredTable>;
  warmUp(): void;
}

export function executionOf(host: RunHost): Execution {
  const { scheduler } = host;
  const { settings } = scheduler;
  const runner = runnerOf(host, (plan) => plan);
  return {
    ...runner,
    settings,
    signal: scheduler.signal,
    warmUp: host.warmUp,
    runTasks: (task, payload, pieces) => scheduler.runTasks(task, payload, pieces),
    runShared: (shared, consumers) => runShared(host, shared, consumers),
    countRows: async (table) => table.rowCount ?? scheduler.rowCounts.get(table) ?? countByScanning(table, runner),
  };
}

function runShared<Result>(
  host: RunHost,
  shared: Plan,
  consumers: readonly Consumer<Result>[],
): Promise<PromiseSettledResult<Result>[]> {
  const { scheduler } = host;
  const pass = new SharedPass(shared, consumers.length, scheduler, (plan) =>
    optimize(plan, scheduler.settings, !scheduler.stress),
  );
  const prepare = (plan: Plan): Plan => (isAlone(plan, consumers) ? replaceShared(plan, shared) : plan);
  return Promise.allSettled(
    consumers.map(async (consumer) => {
      const seat = pass.seat();
      try {
        return await consumer.run(runnerOf(host, prepare, seat), consumer.plan);
      } finally {
        seat.leave();
      }
    }),
  );
}

/** With nobody to share with, the consumer's filters can reach the scan. */
function isAlone(plan: Plan, consumers: readonly unknown[]): boolean {
  return consumers.length === 1 && sharedLeavesOf(plan).length === 1;
}

/** The plans that `runShared` would run, each under a heading. */
export function explainShared(shared: Plan, consumers: readonly Consumer<unknown>[], settings: Settings): string[] {
  const plans = consumers.map(({ plan }) =>
    optimize(isAlone(plan, consumers) ? replaceShared(plan, shared) : plan, settings),
  );
  const texts = plans.map((plan, at) => `${consumers[at].label}\n${explainPlan(plan, "  ")}`);
  const leaves = plans.flatMap(sharedLeavesOf);
  if (leaves.length === 0) return texts;
  const wanted = new Set(leaves.flatMap(({ output }) => output.map(({ id }) => id)));
  const columns = outputOf(shared).filter(({ id }) => wanted.has(id));
  return [`Shared\n${explainPlan(optimize(project(shared, columns.map(passThrough)), settings), "  ")}`, ...texts];
}

function runnerOf({ scheduler, stored }: RunHost, prepare: (plan: Plan) => Plan, shared?: SharedRows): PlanRunner {
  async function run<Result>(plan: Plan, finish: (stream: Stream, query: Query) => Promise<Result>): Promise<Result> {
    const query = new Query(scheduler, shared, sinkOwners(plan));
    try {
      const optimized = optimize(prepare(plan), scheduler.settings, !scheduler.stress);
      return await finish(await query.output(await readingSharedOnce(optimized, query)), query);
    } finally {
      query.close();
    }
  }

  const keep = (plan: Plan, chunks: readonly Chunk[]): StoredTable => {
    const schema = outputOf(plan).map(({ name, type, nullable }) => field(name, type, nullable));
    const table = storedTable(schema, chunks, () => stored.delete(table) && releaseChunks(chunks, scheduler.budget));
    stored.add(table);
    return table;
  };

  return {
    collect: (plan) =>
      run(plan, async (stream, query) => (await storeAll(stream, query)).map((chunk) => retainBatch(readChunk(chunk)))),
    store: (plan) =>
      run(plan, async (stream, query) => {
        const chunks = await storeAll(stream, query);
        query.disown(chunks);
        return keep(plan, chunks);
      }),
    write: (plan, sink) =>
      run(plan, async (stream, query) => {
        const { written } = await query.drain(stream, specOf(writeSink, sink));
        return {
          rows: written.reduce((sum, { rows }) => sum + rows, 0),
          results: written.map(({ result }) => result as never),
        };
      }),
  };
}

/** A plan that reads the shared rows in several places, as a self-join does, stores them first. */
async function readingSharedOnce(plan: Plan, query: Query): Promise<Plan> {
  const leaves = sharedLeavesOf(plan);
  if (leaves.length < 2) return plan;
  const output = [
    ...new Map(leaves.flatMap((leaf) => leaf.output).map((attribute) => [attribute.id, attribute])).values(),
  ];
  const chunks = await storeAll(await query.output({ kind: "shared", output }), query);
  return replaceShared(plan, { ...scanOf(storedTable(output, chunks, () => {})), output });
}

function sharedLeavesOf(plan: Plan): SharedInput[] {
  const leaves = plan.kind === "shared" ? [plan] : inputsOf(plan).flatMap(sharedLeavesOf);
  // A recursion reads its inputs more than once.
  return plan.kind === "recursion" ? [...leaves, ...leaves] : leaves;
}

function replaceShared(plan: Plan, rows: Plan): Plan {
  return plan.kind === "shared"
    ? project(rows, plan.output.map(passThrough))
    : mapInputs(plan, (input) => replaceShared(input, rows));
}

async function countByScanning(table: Table, runner: PlanRunner): Promise<number> {
  const count = { attribute: newAttribute(field("count", LONG)), call: { name: "count", args: [], type: LONG } };
  const [batch] = await runner.collect({ kind: "aggregate", input: scanOf(table), keys: [], measures: [count] });
  return Number(columnValues(LONG, batch.columns[0])[0]);
}
