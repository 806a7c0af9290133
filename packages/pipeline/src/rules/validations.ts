// A document's rules: spelling out `targets`, checking them, lowering them, and their results.
import type { Relation, Value } from "@sparquet/engine";
import { checked, definitionAt } from "../document/check.ts";
import type { Place } from "../document/place.ts";
import type { ValidationResult } from "../result.ts";
import type { StepContext } from "../steps/step.ts";
import { type Check, columnNamesOf, type RuleDefinition } from "./rule.ts";

export interface WrittenRule {
  readonly place: Place;
  readonly definition: RuleDefinition;
}

export interface LoweredRule extends Check {
  readonly place: Place;
  readonly type: string;
  readonly code: string;
}

export function checkRules(list: Place, registry: ReadonlyMap<string, RuleDefinition>): WrittenRule[] {
  return list
    .items()
    .flatMap(eachTarget)
    .map((place) => {
      const definition = definitionAt(place, registry, "rule");
      checked(definition.schema, place);
      return { place, definition };
    });
}

function eachTarget(rule: Place): Place[] {
  const targets = rule.at("targets");
  if (!targets.node) return [rule];
  if (!Array.isArray(targets.value) || targets.value.length === 0)
    targets.fail("Expected a list of one or more objects.");
  for (const key of ["code", "output"])
    if (rule.at(key).isSet) rule.at(key).fail(`Each target needs its own "${key}".`);
  const defaults = [...(rule.node?.children ?? [])].filter(([key]) => key !== "targets");
  return targets.items().map((target) => {
    if (!target.node?.children || Array.isArray(target.value)) return target.fail("Expected an object.");
    if (target.at("type").isSet) target.at("type").fail("A target has the type of its rule.");
    return target.withChildren(new Map([...defaults, ...target.node.children]));
  });
}

export function lowerRule(
  { place, definition: { type, lower } }: WrittenRule,
  frame: Relation,
  context: StepContext,
): Promise<LoweredRule> {
  return place.during(async () => {
    const check = await lower(place.value as never, frame, { ...context, place, type });
    const code = place.at("code").isSet ? place.at("code").text : check.code;
    const columns = columnNamesOf(place).join(",");
    return { ...check, place, type, code: code ?? (columns ? `${type}(${columns})` : type) };
  });
}

export function resultOf({ place, type, judge }: LoweredRule, row: readonly Value[]): ValidationResult {
  const { severity, failedCount, metricValue = null, message } = judge(row);
  const checkName = place.at("name").isSet ? place.at("name").text : "";
  return { ruleType: type, checkName, passed: severity !== "fail", severity, failedCount, metricValue, message };
}
