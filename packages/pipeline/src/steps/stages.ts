// Steps that run what comes before them.
import {
  type DataType,
  formatterOf,
  isFloating,
  isIntegral,
  isNumeric,
  literal,
  literalSql,
  type Relation,
  type Settings,
  scalarSyntax,
  selectFrom,
  type Value,
} from "@sparquet/engine";
import * as v from "valibot";
import { quoteSql } from "../document/parameters.ts";
import { count, flag, name } from "../document/schema.ts";
import { columnAt } from "../document/syntax.ts";
import { defineStep, type StepDefinition, type StepSite, Stop } from "./step.ts";

const CHECKPOINT_METHODS = ["localcheckpoint", "checkpoint"];

const checkpoint = defineStep(
  "checkpoint",
  { method: v.nullish(v.string()), eager: flag },
  {
    lower({ method }, input, { backend, reporter, place }) {
      if (method && !CHECKPOINT_METHODS.includes(method.toLowerCase())) {
        reporter.warn(`There is no checkpoint method "${method}": use localCheckpoint or checkpoint.`, place.origin);
      }
      return backend.checkpoint(input);
    },
    preview: (_, input) => input,
  },
);

const stopIfEmpty = defineStep(
  "stop_if_empty",
  { message: v.nullish(v.string()) },
  {
    async lower({ message }, input, { backend }) {
      const one = scalarSyntax(1);
      const { rows } = await backend.rows({ kind: "limit", input: selectFrom(input, [one]), count: one });
      if (rows.length === 0) throw new Stop(message ?? "There are no rows.");
      return input;
    },
    preview: (_, input) => input,
  },
);

function distinctValues(input: Relation, { place }: StepSite): Relation {
  return { kind: "select", input, items: [columnAt(place.at("column"))], distinct: true };
}

const collect = defineStep(
  "collect",
  { column: name, as: name, max_values: v.nullish(count) },
  {
    async lower({ column, as, max_values: most }, input, site) {
      const { backend, reporter, place, variables } = site;
      const {
        schema: [{ type }],
        rows,
      } = await backend.rows(distinctValues(input, site));
      const values = rows.map(([value]) => value).filter((value) => value !== null);
      if (values.length > (most ?? values.length)) {
        place.fail(
          `${column} has ${values.length} values, and max_values is ${most}.`,
          undefined,
          "TOO_MANY_COLLECTED_VALUES",
        );
      }
      const isPlain = isNumeric(type) || type.kind === "boolean" || type.kind === "string";
      const survives = (value: Value): boolean => isPlain && !(typeof value === "string" && value.includes("\\"));
      if (values.length < rows.length || !values.every(survives)) {
        reporter.differs("collect-literals", `{{${as}}} holds exact literals, and no null.`, place.origin);
      }
      variables.set(as, values.map(sqlWriter(type, backend.settings)).join(", ") || "NULL");
      return input;
    },
    async preview({ as }, input, site) {
      const [{ type }] = await site.backend.schemaOf(distinctValues(input, site));
      site.variables.set(as, literalSql(literal(null, type), site.backend.settings));
      return input;
    },
  },
);

/** Numbers have no suffix and are spelt as Python does, since their spelling gives them their type in Sparquet. */
function sqlWriter(type: DataType, settings: Settings): (value: Value) => string {
  const exact = (value: Value): string => literalSql(literal(value, type), settings);
  if (type.kind === "string") return (value) => quoteSql(value as string);
  if (isIntegral(type)) return String;
  if (!isFloating(type)) return isNumeric(type) ? formatterOf(type, settings) : exact;
  return (value) => {
    const number = value as number;
    if (!Number.isFinite(number)) return exact(value);
    if (number !== 0 && (Math.abs(number) < 1e-4 || Math.abs(number) >= 1e16)) return number.toExponential();
    return Number.isInteger(number) ? number.toFixed(1) : String(number);
  };
}

export const STAGE_STEPS: readonly StepDefinition[] = [checkpoint, stopIfEmpty, collect];
