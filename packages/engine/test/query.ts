import * as e from "@sparquet/engine";

const settings = { ansi: true, caseSensitive: false, timeZone: "UTC", now: 0 };

/** The rows of a query that reads no table. */
export async function rowsOf(sql: string) {
  const threadCode = { scanners: {}, writers: {}, tasks: {} };
  const engine = new e.Engine({ threadCode, workerUrl: new URL("file:///unused"), threads: 1 });
  try {
    const plan = e.planOf(e.bindFrame(e.parseQuery(sql), settings, () => undefined));
    const types = e.outputOf(plan).map(({ type }) => type);
    return (await engine.begin({ settings }).collect(plan)).flatMap((batch) => e.batchRows(types, batch));
  } finally {
    await engine.stop();
  }
}
