import { type PipelineCase, testPipeline } from "sparquet-local/testing";

const expecting = (quantity: number): PipelineCase => ({
  given: { "sales.orders": { rows: [{ id: 9007199254740993n, quantity: 2 }] } },
  expect: { "sales.doubled": { rows: [{ id: 9007199254740993n, quantity }] } },
});

test("passes", () => testPipeline("double.json", expecting(4)));
test("fails", () => expect(testPipeline("double.json", expecting(5))).rejects.toThrow(/quantity/));
