// Fixes the main chain's rows, so that every rule and destination gets the same ones.
import { findFunction, type Relation } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import type { Backend } from "../steps/step.ts";

const SIDE_OF_JOIN = /\b[lr]`?\s*\./i;
const ROW_BY_ROW = ["filter", "select", "with_columns", "drop", "rename", "fill_na", "sort", "repartition"];
/** These give another value in each query. */
const CLOCK = /^(?:current_\w+|curdate|now|localtimestamp|unix_timestamp)$/i;

/**
 * A checkpoint keeps only the visible columns, and so loses the `l.id` and `r.id` of a join by name. Where the rest of the
 * document may name them, the join's sides are kept in its place, if all that follows is certain to repeat itself.
 */
export async function keepMain(main: Relation, document: Place, backend: Backend): Promise<Relation> {
  const readers = JSON.stringify(["validations", "output", "outputs"].map((key) => document.at(key).value));
  return (SIDE_OF_JOIN.test(readers) && (await overKeptSides(main, backend))) || backend.checkpoint(main);
}

async function overKeptSides(node: Relation, backend: Backend): Promise<Relation | undefined> {
  if (node.kind === "join") {
    const { left, right, using } = node;
    if (!using || left.kind !== "alias" || right.kind !== "alias") return undefined;
    return {
      ...node,
      left: { ...left, input: await backend.checkpoint(left.input) },
      right: { ...right, input: await backend.checkpoint(right.input) },
    };
  }
  if (!("input" in node) || !ROW_BY_ROW.includes(node.kind) || !repeats({ ...node, input: undefined }))
    return undefined;
  const input = await overKeptSides(node.input, backend);
  return input && { ...node, input };
}

/** An aggregate, a window, a subquery or a function that we do not know may not. */
function repeats(part: unknown): boolean {
  if (typeof part !== "object" || part === null) return true;
  const { kind, name, parts } = part as { kind?: string; name: string; parts: string[] };
  if ("query" in part || (kind === "name" && CLOCK.test(parts[0]))) return false;
  if (kind === "call") {
    const definition = findFunction(name);
    if (definition?.kind !== "scalar" || definition.volatile || CLOCK.test(name)) return false;
  }
  return Object.values(part).every(repeats);
}
