import { addMonths } from "../../datetime/calendar.ts";
import { MICROS_PER_DAY } from "../../datetime/micros.ts";
import { clockOf, shiftTimestamp } from "../../datetime/time-zone.ts";
import { fail, notSupported } from "../../errors/sparquet-error.ts";
import type { Call } from "../../expressions/expr.ts";
import { arrayType, isIntegral } from "../../types/data-type.ts";
import { addExact, type Exact, multiplyExact, subtractExact } from "../../types/exact.ts";
import { isDatetime, isInterval } from "../../types/families.ts";
import { quotientExact, remainderExact } from "../../types/numeric.ts";
import type { Settings } from "../../types/settings.ts";
import { defineFunction } from "../definition.ts";
import { callOf, unified } from "../signatures.ts";
import { checkLength } from "./arguments.ts";

/** Gives the item that lies a whole distance from the start: months are never added one step at a time. */
function advancerOf({ args: [{ type }, , step] }: Call, settings: Settings): (start: Exact, distance: Exact) => Exact {
  if (isIntegral(type) || (type.kind === "date" && !step)) return addExact;
  const byMonths = step?.type.kind === "year_month_interval";
  if (type.kind === "date") {
    if (byMonths) return (start, months) => addMonths(Number(start), Number(months));
    return (start, micros) => Number(start) + Math.floor(Number(micros) / MICROS_PER_DAY);
  }
  const zone = clockOf(type, settings);
  if (byMonths) return (start, months) => shiftTimestamp(start, Number(months), 0, zone);
  return (start, micros) => shiftTimestamp(start, 0, Number(quotientExact(micros, MICROS_PER_DAY)), zone);
}

export const sequence = defineFunction({
  name: "sequence",
  expands: true,
  arity: [2, 3],
  resolve(types, site) {
    const hasInterval = types.length === 3 && isInterval(types[2]);
    const { type, exprs } = unified(hasInterval ? site.args.slice(0, 2) : site.args, site);
    if (isIntegral(type) ? hasInterval : !isDatetime(type) || exprs.length === 3) {
      fail(
        "DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES",
        "`sequence` takes integers, or dates or timestamps and an interval.",
      );
    }
    if (types[2]?.kind === "calendar_interval") notSupported("A calendar interval as the step of `sequence`");
    return callOf("sequence", arrayType(type, false), hasInterval ? [...exprs, site.args[2]] : exprs);
  },
  compile(call, { settings }) {
    const { type } = call.args[0];
    const countsMicros = call.args[2]
      ? call.args[2].type.kind === "day_time_interval"
      : !isIntegral(type) && type.kind !== "date";
    const unit = countsMicros ? MICROS_PER_DAY : 1;
    const advance = advancerOf(call, settings);
    return {
      values(start: Exact, stop: Exact, step: Exact = start <= stop ? unit : -unit) {
        if (start === stop) return [start];
        const partOfDay = countsMicros ? remainderExact(step, MICROS_PER_DAY) : 0;
        if (step === 0 || step > 0 !== start < stop || (type.kind === "date" && partOfDay === step)) {
          fail("ILLEGAL_SEQUENCE_BOUNDARIES", `A sequence cannot go from ${start} to ${stop} by ${step}.`);
        }
        if (isIntegral(type) || partOfDay === step)
          checkLength(Number(quotientExact(subtractExact(stop, start), step)));
        // Whole days follow the clock, and the rest of the step is elapsed time.
        const elapsed = type.kind === "date" ? 0 : partOfDay;
        const items: Exact[] = [];
        for (let item = start; step > 0 ? item <= stop : item >= stop; ) {
          const count = items.push(item);
          item = addExact(
            advance(start, multiplyExact(subtractExact(step, elapsed), count)),
            multiplyExact(elapsed, count),
          );
        }
        return items;
      },
    };
  },
});
