// Shorthands for making syntax and unresolved plans.
import { BOOLEAN, type DataType, NULL, STRING } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";
import type { CallSyntax, Relation, Syntax } from "./relation.ts";

export const STAR: Syntax = { kind: "star", qualifier: [], except: [] };

/** What `SELECT 1` selects from. */
export const ONE_ROW: Relation = { kind: "values", rows: [[]] };

export function callSyntax(name: string, ...args: Syntax[]): CallSyntax {
  return { kind: "call", name, args };
}

export function nameSyntax(...parts: string[]): Syntax {
  return { kind: "name", parts };
}

export function aliasSyntax(operand: Syntax, name: string): Syntax {
  return { kind: "alias", operand, names: [name] };
}

export function valueSyntax(value: Value, type: DataType): Syntax {
  return { kind: "value", value, type };
}

/** The literal that SQL would read this JSON scalar as. */
export function scalarSyntax(value: string | number | boolean | null): Syntax {
  if (typeof value !== "number") {
    return valueSyntax(value, value === null ? NULL : typeof value === "string" ? STRING : BOOLEAN);
  }
  return { kind: "number", text: Number.isSafeInteger(value) ? String(value) : `${value}D` };
}

export function selectFrom(input: Relation, items: readonly Syntax[]): Relation {
  return { kind: "select", input, items };
}
