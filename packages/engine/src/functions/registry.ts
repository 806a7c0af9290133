import { AGGREGATES } from "../aggregates/index.ts";
import { OPERATORS } from "./arithmetic/operators.ts";
import { SIGNS } from "./arithmetic/signs.ts";
import { cast } from "./cast/index.ts";
import { COMPARISONS } from "./comparisons.ts";
import { CONDITIONALS } from "./conditionals.ts";
import type { FunctionDefinition } from "./definition.ts";
import { LOGIC } from "./logic.ts";

const FAMILIES: readonly (readonly FunctionDefinition[])[] = [
  AGGREGATES,
  [cast],
  COMPARISONS,
  CONDITIONALS,
  LOGIC,
  OPERATORS,
  SIGNS,
];

const BY_NAME = new Map<string, FunctionDefinition>();
for (const definition of FAMILIES.flat()) {
  for (const name of [definition.name, ...(definition.aliases ?? [])]) BY_NAME.set(name, definition);
}

/** By name or alias, in any letter case. */
export function findFunction(name: string): FunctionDefinition | undefined {
  return BY_NAME.get(name) ?? BY_NAME.get(name.toLowerCase());
}

export function functionNames(): string[] {
  return [...BY_NAME.keys()];
}
