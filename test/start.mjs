// Bundles the tester with the engine's source, and runs it.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const outfile = `node_modules/.cache/differential/${process.pid}.mjs`;
const alias = Object.fromEntries(
  ["engine", "connectors", "pipeline"].map((name) => [`@sparquet/${name}`, `./packages/${name}/src/index.ts`]),
);
const entryPoints = ["test/differential/main.ts"];
await build({ entryPoints, outfile, alias, bundle: true, format: "esm", platform: "node", packages: "external" });
process.on("exit", () => rmSync(outfile));
await import(`../../${outfile}`);
