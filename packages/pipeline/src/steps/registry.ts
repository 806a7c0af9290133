import { COLUMN_STEPS } from "./columns.ts";
import { COMBINING_STEPS } from "./combine.ts";
import { debug } from "./debug.ts";
import { groupBy } from "./group-by.ts";
import { ROW_STEPS } from "./rows.ts";
import { sql } from "./sql.ts";
import { STAGE_STEPS } from "./stages.ts";
import type { StepDefinition } from "./step.ts";

export const STEPS: ReadonlyMap<string, StepDefinition> = new Map(
  [...COLUMN_STEPS, ...ROW_STEPS, ...COMBINING_STEPS, ...STAGE_STEPS, groupBy, sql, debug].map((step) => [
    step.type,
    step,
  ]),
);
