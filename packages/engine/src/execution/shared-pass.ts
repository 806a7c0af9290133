// Feeds several consumers from one pass. Each plans its own query as if alone, and waits when it comes to need the
// shared rows. Once all are waiting or done, the shared plan runs, with just the columns that they asked for.
import { type Attribute, columnRef } from "../expressions/expr.ts";
import { estimateRows } from "../optimizer/estimate.ts";
import { passThrough, project } from "../plan/build.ts";
import { outputOf, type Plan } from "../plan/plan.ts";
import { projectOperator } from "./operators.ts";
import { specOf } from "./parts.ts";
import { Query, type SharedRows } from "./query.ts";
import type { Outlet, Scheduler } from "./scheduler.ts";
import type { ScanFeed } from "./stream.ts";

interface Seat extends SharedRows {
  /** Says that this consumer will not ask for rows, if it has not yet. */
  leave(): void;
}

export class SharedPass {
  private readonly waiting: { readonly columns: readonly Attribute[]; readonly outlet: Outlet }[] = [];
  private readonly finished: Promise<void>;
  private begin = (): void => {};

  constructor(
    private readonly plan: Plan,
    private undecided: number,
    private readonly scheduler: Scheduler,
    private readonly optimize: (plan: Plan) => Plan,
  ) {
    this.finished = new Promise<void>((resolve) => {
      this.begin = resolve;
    }).then(() => this.run());
  }

  seat(): Seat {
    let hasDecided = false;
    const leave = (): void => {
      if (!hasDecided && --this.undecided === 0) this.begin();
      hasDecided = true;
    };
    return {
      estimatedRows: estimateRows(this.plan, 0),
      leave,
      pump: (columns, outlet) => {
        if (hasDecided) throw new Error("A consumer can read the shared rows only once.");
        this.waiting.push({ columns, outlet });
        leave();
        return this.finished;
      },
    };
  }

  private async run(): Promise<void> {
    if (this.waiting.length === 0) return;
    const wanted = new Set(this.waiting.flatMap(({ columns }) => columns.map(({ id }) => id)));
    const inputs = outputOf(this.plan).filter(({ id }) => wanted.has(id));
    const outlets = this.waiting.map(({ columns, outlet: { operators, intake } }) => ({
      operators: [specOf(projectOperator, { inputs, exprs: columns.map(columnRef) }), ...operators],
      intake,
    }));
    const query = new Query(this.scheduler);
    try {
      const { feeds } = await query.output(this.optimize(project(this.plan, inputs.map(passThrough))));
      let firstPiece = 0;
      for (const feed of feeds as ScanFeed[]) {
        await this.scheduler.pump(feed, outlets, firstPiece);
        firstPiece += feed.scan.pieces;
      }
    } finally {
      query.close();
    }
  }
}
