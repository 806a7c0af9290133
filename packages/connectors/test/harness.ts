import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { batchOf, batchRows, Engine, memoryTable, parseSchema, scanOf } from "@sparquet/engine";
import { onTestFinished } from "vitest";
import { loadConnector, threadCode } from "../src/index.ts";
import { resolveLocation } from "../src/storage/open.ts";

export const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };

const optionsOf = (options = {}) =>
  new Map(
    Object.entries(options).map(([name, value]) => [name.toLowerCase(), Array.isArray(value) ? value : String(value)]),
  );

export function tableOf(columns, rows) {
  const schema = typeof columns === "string" ? parseSchema(columns) : columns;
  return memoryTable("rows", schema, [
    batchOf(
      schema.map(({ type }) => type),
      rows,
    ),
  ]);
}

/** The peers' tests set `mirror`, to run these on S3. It keeps a workspace's folder and a prefix there alike. */
export const hosting = { mirror: undefined };

/** How many cases a property tries. On S3 each takes dozens of requests, and the local run covers the variety. */
export const cases = (count) => (hosting.mirror ? Math.ceil(count / 10) : count);

/** A temporary folder and an engine, for one test. Each call is a run of its own unless it is given one. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "connectors-"));
  const engine = new Engine({ threadCode, workerUrl: new URL("file:///unused"), threads: 1 });
  onTestFinished(async () => {
    await engine.stop();
    rmSync(folder, { recursive: true });
  });
  const remote = hosting.mirror?.(folder);
  const pathOf = (format, path) => {
    const isName = format === "view" || (["delta", "iceberg"].includes(format) && /^\w+\.\w+$/.test(path));
    return remote && !isName ? `${remote.url}/${path}` : path;
  };
  const differences = [];
  const held = new Map();
  const newRun = () => ({
    execution: engine.begin({ settings }),
    workingDirectory: folder,
    warehouse: `${remote?.url ?? folder}/warehouse`,
    configs: new Map(),
    views: {
      get: (name) => held.get(name),
      set: (name, table) => held.set(name, table),
      names: () => [...held.keys()],
    },
    warn() {},
    differs: (id) => differences.push(id),
  });

  const open = async (format, path, options = {}, run = newRun()) => {
    await remote?.push();
    return (await loadConnector(format)).open({ path: pathOf(format, path), options: optionsOf(options) }, run);
  };

  const stage = async (
    format,
    path,
    table,
    { mode = "overwrite", partitionBy = [], options = {}, run = newRun() } = {},
  ) => {
    await remote?.push();
    const destination = { path: pathOf(format, path), mode, partitionBy, options: optionsOf(options) };
    const prepared = await (await loadConnector(format)).prepare(destination, scanOf(table), run);
    await prepared.stage(run.execution, prepared.plan).catch(async (error) => {
      await prepared.dispose();
      await remote?.pull();
      throw error;
    });
    return () =>
      prepared
        .publish()
        .finally(() => prepared.dispose())
        .finally(remote?.pull);
  };

  /** Runs a Delta maintenance command. */
  const maintain = async (command, path, ...options) => {
    await remote?.push();
    return command(pathOf("delta", path), ...options, newRun()).finally(remote?.pull);
  };

  const rowsOf = async (table) => {
    const batches = await newRun().execution.collect(scanOf(table));
    return batches.flatMap((batch) =>
      batchRows(
        table.schema.map(({ type }) => type),
        batch,
      ),
    );
  };

  return {
    folder,
    differences,
    newRun,
    open,
    stage,
    maintain,
    rowsOf,
    storage: async () => (await resolveLocation(remote?.url ?? folder, newRun())).storage,
    write: async (...args) => (await stage(...args))(),
    read: async (...args) => rowsOf(await open(...args)),
    files: (path = "") => readdirSync(join(folder, path), { recursive: true }).sort(),
  };
}

export const byFirst = (rows) => rows.toSorted((a, b) => a[0] - b[0]);
