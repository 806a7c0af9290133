import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const entryOf = (name: string): string => fileURLToPath(new URL(`packages/${name}/src/index.ts`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: Object.fromEntries(["engine", "connectors", "pipeline"].map((name) => [`@sparquet/${name}`, entryOf(name)])),
  },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/setup.ts"],
    env: { TZ: "UTC", SPARQUET_POISON_SCRATCH: "1" },
    isolate: false,
    testTimeout: 60_000,
  },
});
