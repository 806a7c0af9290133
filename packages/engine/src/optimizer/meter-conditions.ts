// A meter moves down a plan as a condition that is always true. It keeps its turn among the filters, so it counts the
// rows that it would have counted where it stood, and it holds no filter back.
import { allOf, type Expr, literal } from "../expressions/expr.ts";
import type { Meter } from "../plan/meter.ts";
import type { Plan } from "../plan/plan.ts";
import { BOOLEAN } from "../types/data-type.ts";

type MeterCondition = Expr & { readonly meter: Meter; readonly isNarrowed?: boolean };

export function meterCondition(meter: Meter, isNarrowed?: boolean): MeterCondition {
  return { ...literal(true, BOOLEAN), meter, isNarrowed };
}

export function isMeter(condition: Expr | undefined): condition is MeterCondition {
  return condition !== undefined && "meter" in condition;
}

/** Applies the conditions in order. */
export function filtered(input: Plan, conditions: readonly Expr[]): Plan {
  const at = conditions.findLastIndex(isMeter);
  const last = conditions[at];
  const plain = conditions.slice(at + 1);
  let below = input;
  if (isMeter(last)) {
    const { meter, isNarrowed } = last;
    const counted = filtered(input, conditions.slice(0, at));
    const isOwnFilter = counted !== input && counted.kind === "filter";
    below = { kind: "meter", input: isOwnFilter ? { ...counted, owners: [meter] } : counted, meter, isNarrowed };
  }
  return plain.length > 0 ? { kind: "filter", input: below, condition: allOf(plain) } : below;
}
