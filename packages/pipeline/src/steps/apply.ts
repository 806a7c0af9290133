// Lists of steps: checking them, switching them off, and lowering them in order.
import { bindSqlExpression, constantValue, isSparquetError, type Relation, type Settings } from "@sparquet/engine";
import { checked, definitionAt, rejectUnknownKeys } from "../document/check.ts";
import { STEP_LISTS } from "../document/parts.ts";
import type { Place } from "../document/place.ts";
import type { StepContext } from "./step.ts";

const SWITCH = "skip_if_false";
const VARIABLE = /\{\{\s*(\w+)\s*\}\}/g;

/** A step that is switched off may lack values, since its parameters may be missing too. */
export function checkSteps(list: Place, context: StepContext): void {
  for (const place of list.items()) {
    const definition = definitionAt(place, context.steps, "step");
    if (isSkipped(place.at(SWITCH), context)) {
      rejectUnknownKeys(definition.schema, place);
      continue;
    }
    const step = checked(definition.schema, place);
    definition.check?.(step as never, place);
    for (const key of STEP_LISTS) checkSteps(place.at(key), context);
  }
}

export async function applySteps(list: Place, input: Relation, context: StepContext): Promise<Relation> {
  const { variables, lookahead, trace } = context;
  const fill = (text: string): string => text.replace(VARIABLE, (written, name) => variables.get(name) ?? written);
  let relation = input;
  for (const written of list.items()) {
    if (isSkipped(written.at(SWITCH), context)) continue;
    const { lower, preview } = definitionAt(written, context.steps, "step");
    const place = written.mapStrings(fill, STEP_LISTS);
    if (lookahead && preview) lookahead.endsStage = true;
    const step = (lookahead && preview) || lower;
    // What a debug step only shows is no part of the flow.
    const inner = trace && place.at("transformations").isSet ? { ...context, trace: undefined } : context;
    const apply = (steps: Place, from: Relation): Promise<Relation> => applySteps(steps, from, inner);
    const lowerOn = async (from: Relation): Promise<Relation> => {
      const output = await place.during(() => step(place.value as never, from, { ...context, place, apply }));
      return output.origin ? output : { ...output, origin: place.origin };
    };
    const next = await (trace ? trace.step(written, relation, lowerOn) : lowerOn(relation));
    if (!lookahead) await context.afterStep?.(written, relation, next, context.backend);
    relation = next;
  }
  return relation;
}

export function isSkipped(place: Place, { backend, reporter }: StepContext): boolean {
  if (!place.isSet) return false;
  const text = place.text.trim();
  if (!/^\{\w+\}$/.test(text)) return text === "" || isConstantFalse(text, backend.settings);
  reporter.differs("unset-switch", `${text} has no parameter, so the step is skipped.`, place.origin);
  return true;
}

function isConstantFalse(sql: string, settings: Settings): boolean {
  try {
    return constantValue(bindSqlExpression(sql, {}, settings), settings) === false;
  } catch (error) {
    // What Spark could evaluate and we cannot is no typo, and must not silently run the step.
    if (isSparquetError(error) && error.errorClass !== "NOT_SUPPORTED") return false;
    throw error;
  }
}
