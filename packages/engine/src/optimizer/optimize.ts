import { mapInputs, type Plan } from "../plan/plan.ts";
import type { Settings } from "../types/settings.ts";
import { foldConstants } from "./fold-constants.ts";
import { pruneColumns } from "./prune-columns.ts";
import { pushFilters } from "./push-filters.ts";
import { RULES } from "./rules.ts";

/**
 * The result has the same columns and rows. Filters move where Spark moves them, since that decides which rows an
 * expression sees, and so which errors a run meets.
 */
export function optimize(plan: Plan, settings: Settings, folds = true): Plan {
  const simplified = applyRules(pruneColumns(folds ? foldConstants(plan, settings) : plan));
  return applyRules(pruneColumns(pushFilters(simplified)));
}

function applyRules(plan: Plan): Plan {
  return rewrite(mapInputs(plan, applyRules));
}

function rewrite(plan: Plan): Plan {
  for (const rule of RULES) {
    const rewritten = rule.rewrite(plan);
    if (rewritten) return rewrite(mapInputs(rewritten, rewrite));
  }
  return plan;
}
