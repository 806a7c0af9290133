// Imports go one way, in the order that docs/architecture.md gives.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";

const PACKAGES = ["engine", "connectors", "pipeline", "cli"];
const architecture = readFileSync("docs/architecture.md", "utf8");

/** The names in the first column of the table under the package's heading. */
function documentedOrder(name) {
  const section = architecture.split(/^#+ /m).find((text) => text.split(/\r?\n/)[0] === name);
  const cells = section.match(/^\|[^|]*/gm).join("");
  return [...cells.matchAll(/`([^`]+)`/g)].map(([, folder]) => folder);
}

/** Static and dynamic imports and re-exports, of values and of types. */
function specifiersIn(source) {
  return [...source.matchAll(/\b(?:from |import |import\(\s*)"([.@][^"\n]*)"/g)].map(([, specifier]) => specifier);
}

function folderOf(file) {
  return file.split("/")[0];
}

test("every form of import is seen", () => {
  const source = `
    import type { A } from "./a.ts";
    import {
      b,
    } from "../b.ts";
    import "./c.ts";
    export * from "@sparquet/d";
    const e: typeof import("./e.ts") = await import(
      "./f.ts"
    );`;
  expect(specifiersIn(source)).toEqual(["./a.ts", "../b.ts", "./c.ts", "@sparquet/d", "./e.ts", "./f.ts"]);
});

describe.each(PACKAGES)("%s", (name) => {
  const root = `packages/${name}/src`;
  const order = documentedOrder(name);
  const files = globSync("**/*.ts", { cwd: root });
  const imports = files.flatMap((file) =>
    specifiersIn(readFileSync(`${root}/${file}`, "utf8")).map((specifier) => ({ file, specifier })),
  );

  test("the docs name each of its folders once", () => {
    expect(order.toSorted()).toEqual([...new Set(files.map(folderOf))].sort());
  });

  test("imports only the packages below it", () => {
    const below = PACKAGES.slice(0, PACKAGES.indexOf(name));
    const wrong = imports.filter(
      ({ specifier }) => specifier.startsWith("@sparquet/") && !below.includes(specifier.split("/")[1]),
    );
    expect(wrong).toEqual([]);
  });

  test("a folder imports only itself and those before it", () => {
    const wrong = imports.filter(({ file, specifier }) => {
      if (!specifier.startsWith(".") || specifier.endsWith("/package.json")) return false;
      const position = order.indexOf(folderOf(posix.join(posix.dirname(file), specifier)));
      return position < 0 || position > order.indexOf(folderOf(file));
    });
    expect(wrong).toEqual([]);
  });
});
