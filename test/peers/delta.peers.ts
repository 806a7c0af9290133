// We and delta-rs take turns at one table.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Sparquet } from "@sparquet/pipeline";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { commitActions, deleteFirstRow } from "../../packages/connectors/test/delta-log.ts";

const root = mkdtempSync(join(tmpdir(), "delta-peers-"));
const sparquet = new Sparquet({ workingDirectory: root, threads: 1 });
const peer = spawn(process.env.PEERS_PYTHON, ["test/peers/delta_rs.py"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: peer.stdout })[Symbol.asyncIterator]();
afterAll(async () => {
  peer.stdin.end();
  await sparquet.stop();
  rmSync(root, { recursive: true });
});

async function theirs(action, path, request = {}) {
  peer.stdin.write(`${JSON.stringify({ action, path, ...request })}\n`);
  const { result, error } = JSON.parse((await answers.next()).value);
  if (error) throw new Error(error);
  return result;
}

async function run(document) {
  const { error } = await sparquet.run({ name: "step", ...document });
  if (error) throw new Error(error);
}

function ours(path, { columns, rows }, mode, options = {}) {
  writeFileSync(join(root, "rows.json"), rows.map((row) => JSON.stringify(row)).join("\n"));
  const schema = columns.map((name) => `${name} ${name === "p" ? "string" : "bigint"}`).join(", ");
  return run({
    input: { format: "json", path: "rows.json", options: { schema } },
    output: { format: "delta", path, mode, options, columns, partition_by: ["p"] },
  });
}

async function readOurs(path, options = {}) {
  await run({ input: { format: "delta", path, options }, output: { format: "view", path: "seen" } });
  const table = await sparquet.sql("SELECT * EXCEPT (ingestion_ts) FROM seen");
  return table.toArray().map((row) => row.toJSON());
}

/** Rows as sorted text, whatever the order of their columns. */
const canonical = (rows) =>
  rows
    .map((row) =>
      Object.entries(row)
        .map(([name, value]) => `${name}=${value}`)
        .sort()
        .join(" "),
    )
    .sort();
const latestVersion = (path) =>
  Math.max(...readdirSync(join(path, "_delta_log")).map((name) => Number.parseInt(name, 10) || 0));

const BASE = ["id", "p", "v"];
const KINDS =
  "append append merge merge merge overwrite replaceWhere dynamic mergeSchema overwriteSchema optimize vacuum checkpoint".split(
    " ",
  );
// No null partition: once delta-rs has removed a file of one, even its own, its vacuum fails.
const anyRow = fc.record({
  id: fc.nat(59),
  p: fc.constantFrom("a", "b c", "é=%/", "<d>"),
  v: fc.option(fc.nat(99), { freq: 12 }),
});
const anyStep = fc.record({
  kind: fc.constantFrom(...KINDS),
  rows: fc.uniqueArray(anyRow, { selector: ({ id }) => id, minLength: 3, maxLength: 14 }),
  bound: fc.nat(99),
});

test("200 operations, by each in turn, match a model as both read it", async () => {
  const path = join(root, "model");
  let columns = BASE;
  let model = [];
  let readable = [];
  const done = new Set();
  await ours(path, { columns, rows: [] }, "error");

  for (const [turn, step] of fc.sample(anyStep, { seed: 20, numRuns: 200, unbiased: true }).entries()) {
    const { kind, bound } = step;
    const isOurs = turn % 2 === 0;
    done.add(`${kind} ${isOurs}`);
    if (kind === "mergeSchema") columns = [...columns, `c${turn}`];
    if (kind === "overwriteSchema") columns = [...BASE, `c${turn}`];
    const filled = (row, value) => Object.fromEntries(columns.map((name) => [name, name in row ? row[name] : value]));
    let rows = step.rows.map((row) => filled(row, turn));
    const write = (mode, options, theirOptions) =>
      isOurs
        ? ours(path, { columns, rows }, mode, options)
        : theirs("write", path, { columns, rows, mode, ...theirOptions });
    const replace = (isReplaced) => [
      ...model.filter((row) => !isReplaced(row)).map((row) => filled(row, null)),
      ...rows,
    ];

    if (kind === "append" || kind === "mergeSchema") {
      // A merge that meets one key twice in the table is tested apart, since delta-rs refuses it.
      rows = rows.map((row, i) => ({
        ...row,
        id: model.some(({ id }) => id === row.id) ? 100 * (turn + 1) + i : row.id,
      }));
      await write("append", { mergeSchema: kind !== "append" }, kind === "append" ? {} : { schema_mode: "merge" });
      model = replace(() => false);
    } else if (kind === "overwrite" || kind === "overwriteSchema") {
      await write(
        "overwrite",
        { overwriteSchema: kind !== "overwrite" },
        kind === "overwrite" ? {} : { schema_mode: "overwrite" },
      );
      model = rows;
    } else if (kind === "replaceWhere") {
      const [low, high] = [bound % 30, (bound % 30) + 30];
      const isInside = ({ id }) => id >= low && id < high;
      rows = [...rows.filter((row) => isInside(row) && row.id !== low), { ...rows[0], id: low }];
      const predicate = `id >= ${low} AND id < ${high}`;
      await write("overwrite", { replaceWhere: predicate }, { predicate });
      model = replace(isInside);
    } else if (kind === "dynamic") {
      const p = bound % 2 ? "a" : "b c";
      rows = rows.map((row, i) => ({ ...row, p, id: 100 * (turn + 1) + i }));
      await write("overwrite", { partitionOverwriteMode: "dynamic" }, { predicate: `p = '${p}'` });
      model = replace((row) => row.p === p);
    } else if (kind === "merge") {
      const [delete_when, unmatched] = ["S.v < 20", `T.v = ${bound}`];
      if (isOurs) await write("merge", { merge_keys: ["id"], delete_when, delete_not_matched_by_source: unmatched });
      else await theirs("merge", path, { columns, rows, delete_when, delete_unmatched: unmatched });
      const isIn = (list, row) => list.some(({ id }) => id === row.id);
      model = [
        ...model.filter((row) => !isIn(rows, row) && row.v !== bound),
        ...rows.filter((row) => !(isIn(model, row) && row.v !== null && row.v < 20)),
      ];
    } else if (kind === "optimize") {
      await (isOurs ? sparquet.table(path).optimize() : theirs("optimize", path));
    } else if (kind === "checkpoint") {
      await (isOurs ? write("ignore") : theirs("checkpoint", path));
    } else if (isOurs) {
      readable = readable.slice(-5);
      const retainHours = (Date.now() - (readable[0]?.at ?? 0) + 20) / 3_600_000;
      await sparquet.table(path).vacuum({ retainHours, force: true });
      for (const { version, expected } of readable.slice(1)) {
        expect(canonical(await readOurs(path, { versionAsOf: version }))).toEqual(expected);
        expect(canonical(await theirs("read", path, { version }))).toEqual(expected);
      }
    } else {
      await theirs("vacuum", path);
      readable = [];
    }

    const expected = canonical(model);
    const label = `turn ${turn}, ${kind} by ${isOurs ? "us" : "delta-rs"}`;
    expect(canonical(await readOurs(path)), `${label}, read by us`).toEqual(expected);
    expect(canonical(await theirs("read", path)), `${label}, read by delta-rs`).toEqual(expected);
    const version = latestVersion(path);
    if (version !== readable.at(-1)?.version) readable.push({ version, expected, at: Date.now() });
    await sleep(2);
  }
  expect(done.size).toBe(2 * new Set(KINDS).size);
  const checkpoints = readdirSync(join(path, "_delta_log")).filter((name) => /0\.checkpoint/.test(name));
  expect(checkpoints.length).toBeGreaterThan(4);
});

const field = (name, metadata = {}) => ({ name, type: name === "p" ? "string" : "long", nullable: true, metadata });
const FEED = { "delta.enableChangeDataFeed": "true" };
const START = [1, 2, 3, 4].map((id) => ({ id, p: id < 4 ? "a" : "b", v: id }));
const CHANGES = [
  { id: 2, p: "b", v: 20 },
  { id: 3, p: "a", v: 0 },
  { id: 5, p: "a", v: 50 },
];
const MERGED = [START[0], CHANGES[0], START[3], CHANGES[2]];
const mergeInto = (path, rows = CHANGES) =>
  ours(path, { columns: BASE, rows }, "merge", { merge_keys: ["id"], delete_when: "S.v = 0" });
const as = (_change_type, row) => ({ ...row, _change_type });

async function expectRows(path, rows) {
  expect(canonical(await readOurs(path))).toEqual(canonical(rows));
  expect(canonical(await theirs("query", path))).toEqual(canonical(rows));
}

test("a merge and a replaceWhere record their changes, with generated columns and under a constraint", async () => {
  const path = join(root, "feed");
  const doubled = (row) => ({ ...row, twice: row.v * 2 });
  await theirs("create", path, {
    fields: [...BASE.map((name) => field(name)), field("twice", { "delta.generationExpression": "v * 2" })],
    configuration: FEED,
  });
  await theirs("constrain", path, { constraints: { small: "v < 100" } });
  await ours(path, { columns: BASE, rows: START }, "append");
  await expect(mergeInto(path, [{ id: 1, p: "a", v: 100 }])).rejects.toThrow(/small.*v = 100/);
  await mergeInto(path);
  await expectRows(path, MERGED.map(doubled));
  const feed = async () => canonical(await theirs("changes", path, { version: latestVersion(path) }));
  expect(await feed()).toEqual(
    canonical(
      [
        as("update_preimage", START[1]),
        as("update_postimage", CHANGES[0]),
        as("delete", START[2]),
        as("insert", CHANGES[2]),
      ].map(doubled),
    ),
  );
  const row = { id: 1, p: "b", v: 7 };
  await ours(path, { columns: BASE, rows: [row] }, "overwrite", { replaceWhere: "id = 1" });
  expect(await feed()).toEqual(canonical([as("delete", START[0]), as("insert", row)].map(doubled)));
});

test("a merge into a table with deletion vectors, and its checkpoint", async () => {
  const path = join(root, "vectors");
  await theirs("create", path, {
    fields: BASE.map((name) => field(name)),
    configuration: { "delta.enableDeletionVectors": "true", "delta.checkpointInterval": "3" },
  });
  await ours(path, { columns: BASE, rows: START }, "append");
  deleteFirstRow(path);
  await ours(path, { columns: BASE, rows: [] }, "append");
  for (const version of [0, 1, 2]) rmSync(join(path, "_delta_log", `${String(version).padStart(20, "0")}.json`));
  await expectRows(path, START.slice(1));
  await mergeInto(path);
  await expectRows(path, MERGED.slice(1));
});

test("a merge into a table with column mapping", async () => {
  const path = join(root, "mapped");
  mkdirSync(path);
  const fields = BASE.map((name, i) =>
    field(name, { "delta.columnMapping.id": i + 1, "delta.columnMapping.physicalName": `col-${i}` }),
  );
  commitActions(
    path,
    { protocol: { minReaderVersion: 2, minWriterVersion: 5 } },
    {
      metaData: {
        id: crypto.randomUUID(),
        format: { provider: "parquet", options: {} },
        schemaString: JSON.stringify({ type: "struct", fields }),
        partitionColumns: ["p"],
        configuration: { "delta.columnMapping.mode": "name", "delta.columnMapping.maxColumnId": "3" },
      },
    },
  );
  await ours(path, { columns: BASE, rows: START }, "append");
  await mergeInto(path);
  await expectRows(path, MERGED);
  const row = { id: 9, p: "a", v: 9, more: 1 };
  await ours(path, { columns: [...BASE, "more"], rows: [row] }, "append", { mergeSchema: true });
  await expectRows(path, [...MERGED.map((old) => ({ ...old, more: null })), row]);
});
