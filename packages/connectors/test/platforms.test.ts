// What differs on macOS and Windows, as far as it can be shown on any platform.
import { win32 } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { workspace } from "../../pipeline/test/workspace.ts";
import { localStorage } from "../src/storage/local.ts";
import { absoluteLocalPath, parentOf } from "../src/storage/open.ts";

test.each([
  ["out\\orders", "D:/work/out/orders"],
  ["C:\\data\\*.csv", "C:/data/*.csv"],
  ["/C:/data", "C:/data"],
  ["/data", "D:/data"],
  ["\\\\server\\share\\data", "//server/share/data"],
])("on Windows, %s is %s", (given, path) => expect(absoluteLocalPath(given, "D:\\work", win32)).toBe(path));

test("a drive is its own parent", () => expect(parentOf(parentOf("C:/out"))).toBe("C:"));

describe("on a disk that ignores letter case", () => {
  function ignoringCase() {
    // A partition's folder is then found, and made, under its name in lower case.
    const onDisk = (path) => path.replace(/=[^/]*/g, (value) => value.toLowerCase());
    const spies = (["stat", "list", "create"] as const).map((method) => {
      const real = localStorage[method];
      return vi.spyOn(localStorage, method).mockImplementation((path) => real(onDisk(path)));
    });
    onTestFinished(() => {
      for (const spy of spies) spy.mockRestore();
    });
    const { run, rows, exists } = workspace();
    const write = async (values, rest = {}) => {
      const transformations = [{ type: "sql", query: `SELECT 1 AS n, * FROM VALUES ${values} AS t(j, k)` }];
      const output = { format: "parquet", path: "out", partition_by: ["j", "k"], ...rest };
      return (await run({ transformations, output })).error;
    };
    return { write, exists, keys: () => rows("SELECT j, k FROM parquet.`out` ORDER BY k") };
  }

  test("two partitions of one write may not share a folder", async () => {
    const { write, exists } = ignoringCase();
    expect(await write("('br', 'x'), ('BR', 'y')")).toContain("cannot tell the partition j=BR from j=br");
    expect(exists("out")).toBe(false);
  });

  test.each([{ mode: "append" }, { mode: "overwrite" }, { options: { partitionOverwriteMode: "dynamic" } }])(
    "a partition may not land in the folder of another: %j",
    async (how) => {
      const { write, keys } = ignoringCase();
      expect(await write("('br', 'x')")).toBeNull();
      expect(await write("('br', 'X')", how)).toContain("cannot tell the partition k=X from k=x");
      expect(await keys()).toEqual([["br", "x"]]);
      expect(await write("('br', 'x'), ('br', 'y')", how)).toBeNull();
    },
  );
});

test.runIf(process.platform === "linux")("a disk that minds letter case keeps such partitions apart", async () => {
  const { run, rows } = workspace();
  const output = { format: "parquet", path: "out", partition_by: ["k"], mode: "append" };
  for (const values of ["('ab'), ('AB')", "('Ab')"])
    await run({ transformations: [{ type: "sql", query: `SELECT 1 AS n, k FROM VALUES ${values} AS t(k)` }], output });
  expect(await rows("SELECT k FROM parquet.`out` ORDER BY k")).toEqual([["AB"], ["Ab"], ["ab"]]);
});
