import type { Slice } from "../../columns/slice.ts";
import { type TimeZone, timeZoneOf, toInstantMicros, toLocalMicros } from "../../datetime/time-zone.ts";
import { STRING, TIMESTAMP, TIMESTAMP_NTZ } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { rangeCheck } from "../arithmetic/failures.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { preparedFrom } from "../strings/prepared.ts";

function defineShift(name: string, shift: (micros: Exact, zone: TimeZone) => Exact): ScalarFunction {
  return defineFunction({
    name,
    arity: 2,
    resolve: () => ({ args: [TIMESTAMP, STRING], returns: TIMESTAMP }),
    compile({ args }) {
      const zoneFor = preparedFrom(args[1], timeZoneOf);
      const check = rangeCheck(TIMESTAMP, "ansi");
      return { slices: (micros: Exact, zone: Slice) => check(shift(micros, zoneFor(zone))) };
    },
  });
}

const convertTimezone = defineFunction({
  name: "convert_timezone",
  arity: [2, 3],
  display: (args) => `convert_timezone(${args.length === 2 ? "current_timezone(), " : ""}${args.join(", ")})`,
  resolve: (types, site) =>
    types.length === 2
      ? site.call("convert_timezone", site.call("current_timezone"), ...site.args)
      : { args: [STRING, STRING, TIMESTAMP_NTZ], returns: TIMESTAMP_NTZ },
  compile({ args }) {
    const [sourceFor, targetFor] = [preparedFrom(args[0], timeZoneOf), preparedFrom(args[1], timeZoneOf)];
    const check = rangeCheck(TIMESTAMP_NTZ, "ansi");
    return {
      slices: (source: Slice, target: Slice, local: Exact) =>
        check(toLocalMicros(toInstantMicros(local, sourceFor(source)), targetFor(target))),
    };
  },
});

export const ZONE_SHIFTS: readonly ScalarFunction[] = [
  defineShift("from_utc_timestamp", toLocalMicros),
  defineShift("to_utc_timestamp", toInstantMicros),
  convertTimezone,
];
