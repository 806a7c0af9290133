import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

export default defineConfig(({ mode }) => ({
  ...base,
  test: {
    ...base.test,
    include: [`test/peers/**/*.${mode === "spark" ? "spark" : "peers"}.ts`],
    testTimeout: 300_000,
    maxWorkers: 1,
  },
}));
