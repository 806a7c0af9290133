import { didYouMean, quoteName } from "@sparquet/engine";
import * as v from "valibot";
import { INCLUDE } from "./load.ts";
import type { Place } from "./place.ts";

type Issue = v.BaseIssue<unknown>;

/**
 * Gives the value itself, typed. Schemas only check, and have no defaults or transforms: valibot's copy would
 * lose a column called `constructor`.
 */
export function checked<Schema extends v.GenericSchema>(schema: Schema, place: Place): v.InferInput<Schema> {
  const { issues } = v.safeParse(schema, place.value);
  // A misspelt key also leaves one missing, and is the better thing to hear of.
  if (issues) report(issues.find(isUnknownKey) ?? issues[0], schema, place);
  return place.value;
}

export function rejectUnknownKeys(schema: v.GenericSchema, place: Place): void {
  const issue = v.safeParse(schema, place.value).issues?.find(isUnknownKey);
  if (issue) report(issue, schema, place);
}

/** The entry of a registry that a step's or a rule's `type` names. */
export function definitionAt<Definition>(
  place: Place,
  registry: ReadonlyMap<string, Definition>,
  noun: string,
): Definition {
  if (place.at(INCLUDE).isSet) {
    place.fail(`${INCLUDE} works only in the top-level transformations, and not inside an included file.`);
  }
  const type = place.at("type");
  if (typeof type.value !== "string") place.fail(`A ${noun} is an object with a "type".`);
  const definition = registry.get(type.text.toLowerCase());
  return (
    definition ?? type.fail(`There is no ${noun} ${quoteName(type.text)}.`, didYouMean(type.text, registry.keys()))
  );
}

function isUnknownKey({ type, expected }: Issue): boolean {
  return type === "strict_object" && expected === "never";
}

function report(issue: Issue, schema: v.GenericSchema, root: Place): never {
  const keys = (issue.path ?? []).map(({ key }) => key as string | number);
  const place = keys.reduce((parent, key) => parent.at(key), root);
  const name = quoteName(String(keys.at(-1)));
  if (isUnknownKey(issue)) {
    if (keys.at(-1) === INCLUDE) place.fail(`${INCLUDE} works only in the top-level transformations.`);
    place.fail(`Unknown key ${name}.`, didYouMean(String(keys.at(-1)), keysAt(schema, keys.slice(0, -1))));
  }
  if (issue.received === "undefined") place.fail(`The key ${name} is missing.`);
  if (issue.kind === "validation") place.fail(issue.message);
  return place.fail(
    `Expected ${issue.expected?.replace(/^\((.*)\)$/, "$1").replaceAll(" | ", " or ")}, but found ${issue.received}.`,
  );
}

interface SchemaParts {
  readonly entries?: Record<string, SchemaParts>;
  readonly wrapped?: SchemaParts;
  readonly item?: SchemaParts;
}

function keysAt(schema: object, path: readonly (string | number)[]): string[] {
  const { entries = {}, wrapped, item } = schema as SchemaParts;
  if (wrapped) return keysAt(wrapped, path);
  return path.length === 0 ? Object.keys(entries) : keysAt(item ?? entries[path[0]] ?? {}, path.slice(1));
}
