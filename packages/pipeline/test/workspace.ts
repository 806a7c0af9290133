import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type RunOptions, Sparquet, type SparquetOptions } from "../src/index.ts";

export const view = (path: string, rest = {}) => ({ format: "view", path, ...rest });

/** A session in a temporary folder that holds `people.csv`. */
export function workspace(options: SparquetOptions = {}) {
  const root = mkdtempSync(join(tmpdir(), "sparquet-"));
  const printed: string[] = [];
  const sparquet = new Sparquet({
    workingDirectory: root,
    threads: 1,
    print: (text) => printed.push(text),
    ...options,
  });
  onTestFinished(async () => {
    await sparquet.stop();
    rmSync(root, { recursive: true });
  });
  const write = (name: string, text: string) => writeFileSync(join(root, name), text);
  write("people.csv", "id,name\n1,O'Neil\n2,a\\b\n3,\n");
  const base = { name: "job", input: { format: "csv", path: "people.csv" } };
  return {
    root,
    sparquet,
    printed,
    write,
    exists: (name: string) => existsSync(join(root, name)),
    run: (document: object, runOptions?: RunOptions) =>
      sparquet.run({ ...base, ...(!("outputs" in document) && { output: view("result") }), ...document }, runOptions),
    rows: async (query: string) => (await sparquet.sql(query)).toArray().map((row) => row.toArray()),
  };
}
