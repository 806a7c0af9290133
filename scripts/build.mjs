// Bundles the library, the CLI and the worker into dist/ (or --out DIR). --types also emits the declarations.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const { values } = parseArgs({ options: { out: { type: "string", default: "dist" }, types: { type: "boolean" } } });

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: values.out,
  // Users' tables must come from the same copy of Arrow as theirs.
  // The Zstandard library finds its WebAssembly file beside its own code.
  external: ["@bokuweb/zstd-wasm", "apache-arrow"],
  // Its default build is UMD, whose require() calls cannot be bundled.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  logLevel: "warning",
};

rmSync(values.out, { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    format: "esm",
    splitting: true,
    chunkNames: "chunk-[hash]",
    entryPoints: {
      index: "packages/pipeline/src/index.ts",
      worker: "packages/pipeline/src/worker.ts",
      cli: "packages/cli/src/index.ts",
    },
    // Bundled CommonJS dependencies call require().
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
  build({
    ...common,
    format: "cjs",
    entryPoints: { index: "packages/pipeline/src/index.ts" },
    outExtension: { ".js": ".cjs" },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  }),
]);
if (values.types) execSync(`tsc --project tsconfig.types.json --outDir "${values.out}/types"`, { stdio: "inherit" });
