// The built command line, as a process.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";

const cli = (cwd, ...args) => spawnSync(process.execPath, [resolve("dist/cli.js"), ...args], { cwd, encoding: "utf8" });

test("the extensions example runs with its plugin", () => {
  const { status, stderr } = cli("examples/extensions", "run", "pipeline.json", "--plugin", "plugin.mjs");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "labels: item 0!, item 1!, item 2!\n" });
});

test.each([
  [["run", "pipeline.json"], 1, /There is no step `trim_all`/],
  [["run", "pipeline.json", "--plugin", "absent.mjs"], 1, /absent\.mjs\n.*cannot be loaded/],
  [["run", "pipeline.json", "--threads", "many"], 2, /--threads/],
])("%j exits with %d, and no stack trace", (args, expected, message) => {
  const { status, stderr } = cli("examples/extensions", ...args);
  expect(status).toBe(expected);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  ["text", /\n3 passed, 0 failed\n$/],
  ["json", /^\{"success":true,/],
  ["junit", /<testsuite name="orders.test.json" tests="3" failures="0">/],
])("the example's tests are reported as %s", (reporter, printed) => {
  const { status, stdout } = cli("examples/shop", "test", "--reporter", reporter);
  expect(status).toBe(0);
  expect(stdout).toMatch(printed);
});

test("a failed case exits with 1, and is an annotation on GitHub", () => {
  const { status, stdout } = cli("examples/shop", "test", "--reporter", "github", "orders.json");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^::error file=orders.json,line=1,title=\(the file\)::.*%0A/);
});
