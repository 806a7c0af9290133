import { rejects } from "node:assert/strict";
import { test } from "node:test";
import { testPipeline } from "sparquet-local/testing";
import cases from "./cases.cjs";

test("passes", () => testPipeline("double.json", cases.right));
test("fails", () => rejects(testPipeline("double.json", cases.wrong), /quantity/));
