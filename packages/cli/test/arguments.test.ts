import { expect, test } from "vitest";
import { byteSize, jsonParameters, oneParameter } from "../src/arguments.ts";

test("numbers keep their digits", () => {
  expect(jsonParameters('{"rate": 2.0, "ids": [1, 9007199254740993], "text": "1.50"}')).toEqual({
    rate: { digits: "2.0" },
    ids: [1, { digits: "9007199254740993" }],
    text: "1.50",
  });
  expect(() => jsonParameters("[1]")).toThrow("JSON object");
});

test.each([
  ["a=007", "007"],
  ["a=x=y", "x=y"],
  ["a=false", false],
  ['a=["x"]', ["x"]],
  ["a=[a-z]", "[a-z]"],
])("--param %s", (text, value) => expect(oneParameter(text)).toEqual({ a: value }));

test("sizes need a unit", () => {
  expect(byteSize("256MB")).toBe(2 ** 28);
  expect(() => byteSize("256")).toThrow("256MB");
});
