// Bundles the main.ts of a folder of test/ with the product's source, and runs it.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const [tool] = process.argv.splice(2, 1);
const outfile = `node_modules/.cache/${tool}/${process.pid}.mjs`;
const alias = Object.fromEntries(
  ["engine", "connectors", "pipeline"].map((name) => [`@sparquet/${name}`, `./packages/${name}/src/index.ts`]),
);
const entryPoints = [`test/${tool}/main.ts`];
await build({ entryPoints, outfile, alias, bundle: true, format: "esm", platform: "node", packages: "external" });
process.on("exit", () => rmSync(outfile));
await import(`../${outfile}`);
