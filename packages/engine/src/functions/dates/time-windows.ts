// What the binder lowers time windows to. SQL cannot spell a name that starts with $.
import { castTo } from "../../coercion/cast.ts";
import { MICROS_PER_DAY } from "../../datetime/micros.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import {
  arrayType,
  CALENDAR_INTERVAL,
  DAY_TIME_INTERVAL,
  type DataType,
  field,
  STRING,
  structType,
  TIMESTAMP,
} from "../../types/data-type.ts";
import { addExact, type Exact, subtractExact, toExact } from "../../types/exact.ts";
import type { Value } from "../../types/value.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "../definition.ts";

function timeTypeOf(type: DataType): DataType {
  return type.kind === "timestamp_ntz" ? type : TIMESTAMP;
}

function durationAt(site: CallSite, position: number): number {
  const arg = site.args[position];
  const value = site.constant(arg.type.kind === "string" ? castTo(arg, CALENDAR_INTERVAL, site, "try") : arg);
  if (typeof value === "number") return value;
  const [months, days, micros] = Array.isArray(value) ? (value as number[]) : [];
  if (months !== 0)
    fail("CANNOT_PARSE_INTERVAL", "A window's durations are constants such as '5 minutes', of less than a month.");
  return days * MICROS_PER_DAY + micros;
}

export const TIME_WINDOWS: readonly ScalarFunction[] = [
  defineFunction({
    name: "$window_time_column",
    arity: 1,
    resolve: ([type], site) => castTo(site.args[0], timeTypeOf(type), site),
  }),
  defineFunction({
    name: "$time_windows",
    arity: [2, 4],
    resolve(types, site) {
      const [length, slide = length, start = 0] = types.slice(1).map((_, at) => durationAt(site, at + 1));
      if (slide <= 0 || slide > length || Math.abs(start) >= slide) {
        fail(
          "DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION",
          "A window's slide must be above 0, at most its length, and above its start.",
        );
      }
      const time = timeTypeOf(types[0]);
      const returns = arrayType(structType([field("start", time), field("end", time)]), false);
      return { args: [time], returns, options: [length, slide, start] };
    },
    compile({ options }) {
      const [length, slide, start] = options as number[];
      const windowsOf = (time: Exact): Value => {
        const shifted = subtractExact(time, start);
        const remainder = typeof shifted === "number" ? shifted % slide : (toExact(shifted % BigInt(slide)) as number);
        const windows: Value[] = [];
        for (let back = remainder < 0 ? remainder + slide : remainder; back < length; back += slide) {
          windows.push([subtractExact(time, back), addExact(time, length - back)]);
        }
        return windows;
      };
      return { values: windowsOf };
    },
  }),
  defineFunction({
    name: "window_time",
    arity: 1,
    resolve: (_, { call, args }) =>
      call("-", call("[]", args[0], literal("end", STRING)), literal(1, DAY_TIME_INTERVAL)),
  }),
];
