// Keeps the main chain's rows, then asks each rule and serves each destination in turn.
import { notSupported, quoteName, type Relation, selectFrom, type Value } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { COUNT_ROWS } from "../rules/rule.ts";
import type { LoweredRule } from "../rules/validations.ts";
import { type Delivery, mayOverlap, shape, sourcesOf } from "../run/delivery.ts";
import { lookingAhead } from "../run/shared-pass.ts";
import type { Outcome, Pass } from "../run/venue.ts";
import { type Backend, Opaque, type Rows, type StepContext } from "../steps/step.ts";
import { keepMain } from "./keep.ts";

/** What becomes of a destination's rows. */
export interface Outlet {
  readonly workingDirectory: string;
  /** Called before anything is written. `rows` is absent where their columns depend on data. */
  check(destination: Place, rows?: Relation): Promise<void>;
  /** Gives the number of rows. */
  write(destination: Place, rows: Relation): Promise<number>;
}

export async function countOf(input: Relation, backend: Backend): Promise<number> {
  return Number((await backend.rows(selectFrom(input, [COUNT_ROWS]))).rows[0][0]);
}

/** Whether the rows are only columns of the frame, and the frame is itself a checkpoint, with no steps over it. */
function computesNothing(rows: Relation, frame: Relation): boolean {
  if (rows === frame) return !("input" in frame) && frame.kind !== "join";
  const picksColumns = rows.kind === "select" && !rows.grouping && !rows.distinct;
  return picksColumns && rows.items.every(({ kind }) => kind === "name") && computesNothing(rows.input, frame);
}

export class KeptPass implements Pass {
  private constructor(
    readonly frame: Relation,
    private readonly context: StepContext,
    private readonly outlet: Outlet,
  ) {}

  static async over(main: Relation, document: Place, context: StepContext, outlet: Outlet): Promise<KeptPass> {
    return new KeptPass(await keepMain(main, document, context.backend), context, outlet);
  }

  async addRule({ place, type, query, reduce }: LoweredRule): Promise<Outcome<readonly Value[]>> {
    if (!query) return async () => [];
    if (reduce) place.check(() => notSupported(`The rule ${quoteName(type)}, which takes all rows, on a cluster`));
    const rows = await this.addQuery(place, { kind: "limit", input: query, count: { kind: "number", text: "1" } });
    return async () => (await rows()).rows[0] ?? [];
  }

  async addQuery(place: Place, query: Relation): Promise<Outcome<Rows>> {
    return () => place.during(() => this.context.backend.rows(query));
  }

  async addDeliveries(deliveries: readonly Delivery[]): Promise<void> {
    const earlier: string[] = [];
    const isUnwritten = (rows: Relation): boolean =>
      sourcesOf(rows, this.context).some((path) =>
        earlier.some((other) => mayOverlap(path, other, this.outlet.workingDirectory)),
      );
    const backend = lookingAhead(this.context.backend, isUnwritten);
    const variables = new Map(this.context.variables);
    const context = { ...this.context, backend, variables, lookahead: { endsStage: false } };
    for (const delivery of deliveries) {
      const { place } = delivery;
      await place.during(async () => {
        const rows = await shape(delivery, this.frame, context).catch((error) => {
          if (error instanceof Opaque) return undefined;
          throw error;
        });
        await this.outlet.check(place, rows && !isUnwritten(rows) ? rows : undefined);
      });
      earlier.push(place.at("path").text);
    }
  }

  async run(): Promise<void> {}

  async publish(delivery: Delivery): Promise<void> {
    if (delivery.isWanted?.() === false) return;
    const { place } = delivery;
    await place.during(async () => {
      const shaped = await shape(delivery, this.frame, this.context);
      // The rows that are counted must be those that are written, and a step that fails must do so before an overwrite starts.
      const kept = computesNothing(shaped, this.frame) ? shaped : await this.context.backend.checkpoint(shaped);
      const count = await this.outlet.write(place, kept);
      delivery.written?.(count);
    });
  }

  async dispose(): Promise<void> {}
}
