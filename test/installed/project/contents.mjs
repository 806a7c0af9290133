// Only the build and its schemas are shipped, and nothing that serves only the benchmark or the tests is installed.
import { deepEqual } from "node:assert/strict";
import { readdirSync } from "node:fs";

const SHIPPED =
  /^(node_modules\/|schema\/.*\.json$|dist\/.*\.(m?js|d\.ts|cache)$|(dist\/)?package\.json$|[A-Z]+(\.md)?$)/;
const UNWANTED = /(^|\/)(@duckdb|nodejs-polars|parquet-wasm|playwright-core|fast-check|vitest|esbuild)(\/|$)|\.node$/;

const shipped = readdirSync("node_modules/sparquet-local/", { recursive: true });
const strays = shipped.filter((path) => /\.\w+$/.test(path) && !SHIPPED.test(path));
deepEqual(strays, []);

const unwanted = readdirSync("node_modules", { recursive: true }).filter((path) => UNWANTED.test(path));
deepEqual(unwanted, []);
