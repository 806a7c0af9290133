const { testPipeline } = require("sparquet-local/testing");
const cases = require("./cases.cjs");

test("passes", () => testPipeline("double.json", cases.right));
test("fails", () => expect(testPipeline("double.json", cases.wrong)).rejects.toThrow(/quantity/));
