import { daysOf, MICROS_PER_DAY, secondsOf } from "../../datetime/micros.ts";
import { clockOf, shiftTimestamp, type TimeZone } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import type { CalendarInterval } from "../../text/times/intervals.ts";
import { arrayType, type DataType, isIntegral } from "../../types/data-type.ts";
import { addExact, type Exact, multiplyExact, subtractExact } from "../../types/exact.ts";
import { isDatetime, isInterval } from "../../types/families.ts";
import { quotientExact, remainderExact } from "../../types/numeric.ts";
import type { Value } from "../../types/value.ts";
import { defineFunction } from "../definition.ts";
import { callOf, unified } from "../signatures.ts";
import { checkLength } from "./arguments.ts";

function illegalBoundaries(): never {
  return fail("ILLEGAL_SEQUENCE_BOUNDARIES", "The step of `sequence` does not lead from its start to its stop.");
}

/** Each item lies a whole distance from the start: months are never added one step at a time. */
function itemsBetween(start: Exact, stop: Exact, roughStep: Exact, itemAt: (index: number) => Exact): Exact[] {
  if (start === stop) return [start];
  if (roughStep === 0 || roughStep > 0 !== start < stop) illegalBoundaries();
  checkLength(Number(quotientExact(subtractExact(stop, start), roughStep)));
  const items: Exact[] = [];
  for (let item = start; roughStep > 0 ? item <= stop : item >= stop; ) item = itemAt(items.push(item));
  return items;
}

/** Whole days follow the clock, and the rest of the step is elapsed time. */
function timesBetween(start: Exact, stop: Exact, [months, days, micros]: CalendarInterval, zone: TimeZone): Exact[] {
  const roughStep = addExact(multiplyExact(months * 28 + days, MICROS_PER_DAY), micros);
  return itemsBetween(start, stop, roughStep, (index) =>
    addExact(shiftTimestamp(start, months * index, days * index, zone), multiplyExact(micros, index)),
  );
}

function asCalendarInterval(step: Value, { kind }: DataType): CalendarInterval {
  if (kind === "calendar_interval") return step as CalendarInterval;
  if (kind === "year_month_interval") return [step as number, 0, 0];
  return [0, Number(quotientExact(step as Exact, MICROS_PER_DAY)), remainderExact(step as Exact, MICROS_PER_DAY)];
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
    return callOf("sequence", arrayType(type, false), hasInterval ? [...exprs, site.args[2]] : exprs);
  },
  compile({ args: [{ type }, , stepArgument] }, { settings }) {
    if (isIntegral(type) || (type.kind === "date" && !stepArgument)) {
      return {
        values: (start: Exact, stop: Exact, step: Exact = start <= stop ? 1 : -1) =>
          itemsBetween(start, stop, step, (index) => addExact(start, multiplyExact(step, index))),
      };
    }
    const zone = clockOf(type, settings);
    return {
      values(start: Exact, stop: Exact, given?: Value) {
        const step: CalendarInterval =
          given === undefined ? [0, start <= stop ? 1 : -1, 0] : asCalendarInterval(given, stepArgument.type);
        if (type.kind !== "date") return timesBetween(start, stop, step, zone);
        if (step[0] === 0 && step[1] === 0 && start !== stop) illegalBoundaries();
        const times = timesBetween(
          multiplyExact(start, MICROS_PER_DAY),
          multiplyExact(stop, MICROS_PER_DAY),
          step,
          zone,
        );
        return times.map((micros) => daysOf(secondsOf(micros)));
      },
    };
  },
});
