import { test } from "vitest";
import { expectOldRowsOrNew } from "./faults.ts";
import { WRITES } from "./writes.ts";

test.each(WRITES)("a failure at any call of $name leaves the old rows or the new", ({ output }) =>
  expectOldRowsOrNew("failure", output),
);
