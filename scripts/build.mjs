// Bundles the library, the CLI and the worker into dist/ (or --out DIR). --types also emits the declarations.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { emitDeclarations } from "./declarations.mjs";
import { unrollLoops } from "./unroll.mjs";

const { values } = parseArgs({ options: { out: { type: "string", default: "dist" }, types: { type: "boolean" } } });
const out = resolve(values.out);

const library = { index: "packages/pipeline/src/index.ts", testing: "packages/pipeline/src/testing/index.ts" };
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: out,
  minifySyntax: true,
  // Users' tables must come from the same copy of Arrow as theirs.
  // The Zstandard library finds its WebAssembly file beside its own code.
  // Avro's library, the AWS SDK and the gRPC libraries would add to the start of every run.
  external: ["@bokuweb/zstd-wasm", "apache-arrow", "avsc", "@aws-sdk/client-s3", "@grpc/grpc-js", "protobufjs"],
  // Its default build is UMD, whose require() calls cannot be bundled.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  plugins: [unrollLoops],
  logLevel: "warning",
};

rmSync(out, { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    format: "esm",
    splitting: true,
    chunkNames: "chunk-[hash]",
    entryPoints: library,
    outExtension: { ".js": ".mjs" },
    // Bundled CommonJS dependencies call require().
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
  build({
    ...common,
    format: "cjs",
    entryPoints: { ...library, programs: "packages/cli/src/programs.ts" },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  }),
]);

const programs = join(out, "programs.js");
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const ascii = readFileSync(programs, "utf8").replace(/[\u0080-\uffff]/g, escaped);
writeFileSync(programs, `(function (module, require, __filename) {${ascii}\n})`);
copyFileSync("scripts/precompiled.cjs", join(out, "precompiled.js"));
writeFileSync(join(out, "package.json"), '{ "type": "commonjs" }\n');
for (const program of ["cli", "worker"]) {
  const source = `#!/usr/bin/env node\nrequire("./precompiled.js").programs.${program}((url) => import(url));\n`;
  writeFileSync(join(out, `${program}.js`), source, { mode: 0o755 });
}
execFileSync(process.execPath, ["scripts/precompile.cjs", out], { stdio: "inherit" });
if (values.types) emitDeclarations(join(out, "types"));
