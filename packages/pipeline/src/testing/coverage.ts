import { type Relation, selectFrom } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { COUNT_ROWS } from "../rules/rule.ts";
import type { Backend } from "../steps/step.ts";

interface StepUse {
  readonly type: string;
  ran?: boolean;
  kept?: boolean;
  dropped?: boolean;
}

/** What the cases have made each step do. */
export class Coverage {
  private readonly steps = new Map<string, StepUse>();

  declare(step: Place): StepUse {
    const use = this.steps.get(step.origin) ?? { type: step.at("type").text.toLowerCase() };
    this.steps.set(step.origin, use);
    return use;
  }

  async record(step: Place, input: Relation, output: Relation, backend: Backend): Promise<void> {
    const use = this.declare(step);
    use.ran = true;
    if (use.type !== "filter") return;
    const count = async (rows: Relation): Promise<number> =>
      Number((await backend.rows(selectFrom(rows, [COUNT_ROWS]))).rows[0][0]);
    const [before, after] = [await count(input), await count(output)];
    use.kept ||= after > 0;
    use.dropped ||= after < before;
  }

  gaps(): string[] {
    return [...this.steps].flatMap(([origin, { type, ran, kept, dropped }]) => {
      if (!ran) return `${origin}: no case ran this ${type} step.`;
      if (type !== "filter") return [];
      return [
        ...(dropped ? [] : [`${origin}: this filter never dropped a row.`]),
        ...(kept ? [] : [`${origin}: this filter never kept a row.`]),
      ];
    });
  }
}
