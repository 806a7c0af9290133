import { castTo } from "../../coercion/cast.ts";
import {
  BINARY,
  BOOLEAN,
  BYTE,
  DATE,
  DOUBLE,
  decimalType,
  FLOAT,
  INT,
  LONG,
  SHORT,
  STRING,
  TIMESTAMP,
} from "../../types/data-type.ts";
import { typeText } from "../../types/type-text.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";

const TARGETS = [BINARY, BOOLEAN, BYTE, DATE, decimalType(10, 0), DOUBLE, FLOAT, INT, LONG, SHORT, STRING, TIMESTAMP];

/** `int(x)`, `date(x)` and the like. */
export const CAST_SHORTHANDS: readonly ScalarFunction[] = TARGETS.map((type) =>
  defineFunction({
    name: type.kind === "decimal" ? "decimal" : typeText(type),
    arity: 1,
    display: ([value]) => value,
    resolve: (_, site) => castTo(site.args[0], type, site),
  }),
);
