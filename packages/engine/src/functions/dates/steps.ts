// Moving dates, and the distance between them.

import { addMonths } from "../../datetime/calendar.ts";
import { js } from "../../expressions/code.ts";
import { DATE, INT } from "../../types/data-type.ts";
import { rangeCheck } from "../arithmetic/failures.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { wrongType } from "../signatures.ts";

function defineDayStep(name: string, sign: 1 | -1, ...aliases: string[]): ScalarFunction {
  return defineFunction({
    name,
    aliases,
    arity: 2,
    display: (args) => `${name}(${args.join(", ")})`,
    resolve([, { kind }], site) {
      if (!["byte", "short", "int", "string", "null"].includes(kind)) wrongType(site, 1, "INT, SMALLINT or TINYINT");
      return { args: [DATE, INT], returns: DATE };
    },
    compile: () => ({ emit: ([date, days]) => js`((${date} + ${sign} * ${days}) | 0)` }),
  });
}

const datediff = defineFunction({
  name: "datediff",
  aliases: ["date_diff"],
  arity: 2,
  resolve: () => ({ args: [DATE, DATE], returns: INT }),
  compile: () => ({ emit: ([end, start]) => js`((${end} - ${start}) | 0)` }),
});

const addMonthsFunction = defineFunction({
  name: "add_months",
  arity: 2,
  resolve: () => ({ args: [DATE, INT], returns: DATE }),
  compile() {
    const check = rangeCheck(DATE, "ansi");
    return { slices: (date: number, months: number) => check(addMonths(date, months)) };
  },
});

export const DATE_STEPS: readonly ScalarFunction[] = [
  defineDayStep("date_add", 1, "dateadd"),
  defineDayStep("date_sub", -1),
  datediff,
  addMonthsFunction,
];
