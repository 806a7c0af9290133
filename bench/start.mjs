// Installs the peers, bundles the benchmark, and runs it.
import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const folder = fileURLToPath(new URL(".", import.meta.url));
execSync("npx --yes pnpm@10 install --frozen-lockfile --silent", { cwd: folder, stdio: "inherit" });
await build({
  absWorkingDir: folder,
  entryPoints: ["src/main.ts", "src/run-peer.ts"],
  outdir: "dist",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import("./dist/main.js");
