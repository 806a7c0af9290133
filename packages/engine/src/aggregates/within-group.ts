import { fail } from "../errors/sparquet-error.ts";
import type { AggregateSite, Ordering } from "../functions/definition.ts";

export function badWithinGroup(subclass: string, message: string): never {
  return fail(`INVALID_WITHIN_GROUP_EXPRESSION.${subclass}`, message);
}

/** For a function whose values are the key of its `WITHIN GROUP`. */
export function onlyKey({ name, withinGroup, distinct }: AggregateSite): AggregateSite["withinGroup"][number] {
  if (withinGroup.length === 0) badWithinGroup("WITHIN_GROUP_MISSING", `${name} needs WITHIN GROUP (ORDER BY ...).`);
  if (withinGroup.length > 1) badWithinGroup("WRONG_NUM_ORDERINGS", `The WITHIN GROUP of ${name} takes one key.`);
  if (distinct) badWithinGroup("DISTINCT_UNSUPPORTED", `${name} cannot take both DISTINCT and WITHIN GROUP.`);
  return withinGroup[0];
}

export function displayDirection(key: string, { descending }: Pick<Ordering, "descending">): string {
  return descending ? `${key} DESC` : key;
}
