import { FRAME_RULES } from "./frame.ts";
import { METRIC_RULES } from "./metrics.ts";
import { ROW_RULES } from "./rows.ts";
import type { RuleDefinition } from "./rule.ts";

export const RULES: ReadonlyMap<string, RuleDefinition> = new Map(
  [...ROW_RULES, ...FRAME_RULES, ...METRIC_RULES].map((rule) => [rule.type, rule]),
);
