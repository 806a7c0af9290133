// Functions whose value is known when a query is bound.
import { coerce } from "../coercion/cast.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { DATE, type DataType, STRING, TIMESTAMP, TIMESTAMP_NTZ } from "../types/data-type.ts";
import { typeText } from "../types/type-text.ts";
import { type CallSite, defineFunction, type ScalarFunction } from "./definition.ts";

function nowAs(type: DataType): (types: unknown, site: CallSite) => Expr {
  return (_, site) => coerce(literal(site.settings.now, TIMESTAMP), type, site);
}

export const SESSION: readonly ScalarFunction[] = [
  defineFunction({ name: "current_timestamp", aliases: ["now"], arity: 0, resolve: nowAs(TIMESTAMP) }),
  defineFunction({
    name: "current_date",
    aliases: ["curdate"],
    arity: 0,
    display: () => "current_date()",
    resolve: nowAs(DATE),
  }),
  defineFunction({ name: "localtimestamp", arity: 0, resolve: nowAs(TIMESTAMP_NTZ) }),
  defineFunction({
    name: "current_timezone",
    arity: 0,
    resolve: (_, { settings }) => literal(settings.timeZone, STRING),
  }),
  defineFunction({ name: "typeof", arity: 1, resolve: ([type]) => literal(typeText(type), STRING) }),
];
