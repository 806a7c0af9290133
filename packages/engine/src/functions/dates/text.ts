// Dates and timestamps to and from text, by a pattern.
import { castTo, coerce } from "../../coercion/cast.ts";
import { canCastImplicitly } from "../../coercion/castable.ts";
import { ByteBuffer, type Slice, sliceText } from "../../columns/slice.ts";
import { MICROS_PER_SECOND } from "../../datetime/micros.ts";
import { timeZoneOf } from "../../datetime/time-zone.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { patternWriter } from "../../text/patterns/format.ts";
import { patternParser } from "../../text/patterns/parse.ts";
import { DATE, type DataType, LONG, STRING, TIMESTAMP, TIMESTAMP_NTZ } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { isDatetime, isTimestamp } from "../../types/families.ts";
import { quotientExact } from "../../types/numeric.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { callOf, requireText, wrongType } from "../signatures.ts";
import { preparedFrom } from "../strings/prepared.ts";

const dateFormat = defineFunction({
  name: "date_format",
  arity: 2,
  resolve: () => ({ args: [TIMESTAMP, STRING], returns: STRING }),
  compile({ args }, { settings }) {
    const writerFor = preparedFrom(args[1], (pattern) => patternWriter(pattern, settings.timeZone));
    const out = new ByteBuffer();
    return {
      slices(micros: Exact, pattern: Slice) {
        writerFor(pattern)(out.clear(), micros);
        return out;
      },
    };
  },
});

function defineParser(name: string, type: DataType, ...aliases: string[]): ScalarFunction {
  const parsedType = type.kind === "date" ? TIMESTAMP : type;
  return defineFunction({
    name,
    aliases,
    arity: [1, 2],
    resolve(types, site) {
      for (const [at, given] of types.entries()) if (!canCastImplicitly(given, STRING)) wrongType(site, at, "STRING");
      const [input] = types;
      const [value, pattern] = site.args;
      const tries = site.name.startsWith("try_");
      const castsNumber = site.name.endsWith("to_timestamp") && !pattern;
      const source = isDatetime(input) || castsNumber ? value : coerce(value, STRING, site);
      if (pattern && isDatetime(input)) {
        // Given a pattern, Spark keeps the microseconds and changes only their type.
        const micros = isTimestamp(input) ? value : coerce(value, TIMESTAMP, site);
        return coerce(callOf(name, parsedType, [micros]), type, site);
      }
      if (!pattern) return castTo(source, type, site, tries ? "try" : undefined);
      const parsed = callOf(
        name,
        parsedType,
        [source, coerce(pattern, STRING, site)],
        site.settings.ansi && !tries,
        true,
      );
      return coerce(parsed, type, site);
    },
    compile({ args, options: raises }, { settings }) {
      if (args.length === 1) return { emit: ([micros]) => micros };
      const zone = parsedType.kind === "timestamp" ? timeZoneOf(settings.timeZone) : undefined;
      const parserFor = preparedFrom(args[1], (pattern) => patternParser(pattern, zone));
      const reject = (text: Slice, pattern: Slice): null =>
        raises
          ? fail(
              "CANNOT_PARSE_TIMESTAMP",
              `'${sliceText(text)}' does not fit the pattern '${sliceText(pattern)}'.`,
              "Use try_to_timestamp to get null.",
            )
          : null;
      return {
        slices: (text: Slice, pattern: Slice) =>
          parserFor(pattern)(text.bytes, text.start, text.end) ?? reject(text, pattern),
      };
    },
  });
}

const DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

const withPattern: ScalarFunction["display"] = ([value = "current_timestamp()", pattern = DEFAULT_PATTERN], { name }) =>
  `${name}(${value}, ${pattern})`;

const fromUnixtime = defineFunction({
  name: "from_unixtime",
  arity: [1, 2],
  display: withPattern,
  resolve([type], site) {
    if (!canCastImplicitly(type, LONG)) wrongType(site, 0, "BIGINT");
    const [seconds, pattern = literal(DEFAULT_PATTERN, STRING)] = site.args;
    return site.call("date_format", site.call("timestamp_seconds", coerce(seconds, LONG, site)), pattern);
  },
});

function defineUnixTimestamp(name: string, leastArguments: number): ScalarFunction {
  return defineFunction({
    name,
    arity: [leastArguments, 2],
    display: withPattern,
    resolve(types, site) {
      if (types.length > 0 && !isDatetime(types[0])) requireText(site, 0);
      if (types.length > 1) requireText(site, 1);
      const [value = site.call("now"), pattern = literal(DEFAULT_PATTERN, STRING)] = site.args;
      return callOf(name, LONG, [isTimestamp(value.type) ? value : site.call("to_timestamp", value, pattern)]);
    },
    compile: () => ({ slices: (micros: Exact) => quotientExact(micros, MICROS_PER_SECOND) }),
  });
}

function defineName(name: string, pattern: string): ScalarFunction {
  return defineFunction({
    name,
    arity: 1,
    resolve([type], site) {
      if (!canCastImplicitly(type, DATE)) wrongType(site, 0, "DATE");
      return site.call("date_format", coerce(site.args[0], DATE, site), literal(pattern, STRING));
    },
  });
}

export const DATETIME_TEXT: readonly ScalarFunction[] = [
  dateFormat,
  fromUnixtime,
  defineUnixTimestamp("unix_timestamp", 0),
  defineUnixTimestamp("to_unix_timestamp", 1),
  defineName("dayname", "EEE"),
  defineName("monthname", "MMM"),
  defineParser("to_date", DATE, "try_to_date"),
  defineParser("to_timestamp", TIMESTAMP, "try_to_timestamp", "to_timestamp_ltz"),
  defineParser("to_timestamp_ntz", TIMESTAMP_NTZ),
];
