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
    env: {
      TZ: "UTC",
      SPARQUET_POISON_SCRATCH: "1",
      // A path on S3 that a test forgets to map must reach nothing.
      AWS_ENDPOINT_URL: "http://127.0.0.1:1",
      AWS_ACCESS_KEY_ID: "made-up-key",
      AWS_SECRET_ACCESS_KEY: "made-up-secret",
      AWS_EC2_METADATA_DISABLED: "true",
    },
    isolate: false,
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
