// The shape of a test file.
import * as v from "valibot";
import { checked } from "../document/check.ts";
import type { Place } from "../document/place.ts";
import { flag, mapOf, name, scalar, someNames } from "../document/schema.ts";

const fixture = { schema: v.nullish(name), rows: v.nullish(v.array(v.unknown())), file: v.nullish(name) };

const testCase = v.strictObject({
  name,
  params: v.nullish(mapOf(v.nullable(v.union([scalar, v.array(scalar)])))),
  now: v.nullish(v.string()),
  given: v.nullish(mapOf(v.strictObject(fixture))),
  expect: v.nullish(mapOf(v.strictObject({ ...fixture, ordered: flag, tolerance: v.nullish(v.number()) }))),
  result: v.nullish(v.union([mapOf(v.unknown()), v.array(mapOf(v.unknown()))])),
});

const testFile = v.strictObject({
  $schema: v.nullish(v.string()),
  pipeline: v.union([name, someNames]),
  cases: v.pipe(v.array(v.unknown()), v.nonEmpty("A test file needs a case.")),
});

export function casesOf(file: Place): Place[] {
  checked(testFile, file);
  return file.at("cases").items();
}

export function checkCase(place: Place): void {
  checked(testCase, place);
}
