// Computes the frame once for all rules and destinations, then publishes the destinations in order.
import type { PreparedWrite } from "@sparquet/connectors";
import {
  type Consumer,
  type Frame,
  outputOf,
  type Plan,
  type Relation,
  renewed,
  type Table,
  type Value,
} from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import type { LoweredRule } from "../rules/validations.ts";
import { type Backend, Opaque, type Rows, type StepContext } from "../steps/step.ts";
import { countsAs, isScanOf } from "./counts.ts";
import { type Delivery, mayOverlap, prepare, shape, sourcesOf } from "./delivery.ts";
import { type LocalBackend, rowsOf } from "./local-backend.ts";
import type { Input, Outcome, Pass } from "./venue.ts";

interface Staged {
  readonly write: PreparedWrite;
  readonly rows: Outcome<number>;
}

export class SharedPass implements Pass {
  /** What rules and destinations read. It has rows only during `run`. */
  readonly frame: Relation;
  private readonly consumers: Consumer<unknown>[] = [];
  private settled: PromiseSettledResult<unknown>[] = [];
  private readonly writes: PreparedWrite[] = [];
  private readonly staged = new Map<Delivery, Staged>();
  private kept?: Outcome<Relation>;
  private keptTable?: Table;

  private constructor(
    private readonly main: Frame,
    private readonly backend: LocalBackend,
    private readonly context: StepContext,
  ) {
    this.frame = {
      kind: "bound",
      frame: { plan: { kind: "shared", output: outputOf(main.plan) }, columns: main.columns },
    };
  }

  static async over(main: Relation, backend: LocalBackend, context: StepContext): Promise<SharedPass> {
    return new SharedPass(renewed(await backend.bind(main)), backend, context);
  }

  private add<Result>(place: Place, consumer: Consumer<Result>): Outcome<Result> {
    const at = this.consumers.push({ label: place.path, ...consumer }) - 1;
    return () =>
      place.during(() => {
        const outcome = this.settled[at];
        if (outcome.status === "rejected") throw outcome.reason;
        return outcome.value as Result;
      });
  }

  async addRule({ place, query, reduce }: LoweredRule): Promise<Outcome<readonly Value[]>> {
    if (!query) return async () => [];
    const plan = await place.during(() => this.backend.plan(query));
    return this.add(place, {
      plan,
      run: async (runner, plan) =>
        reduce ? reduce(outputOf(plan), await runner.collect(plan)) : ((await rowsOf(plan, runner)).rows[0] ?? []),
    });
  }

  async addQuery(place: Place, query: Relation): Promise<Outcome<Rows>> {
    return this.add(place, { plan: await this.backend.plan(query), run: (runner, plan) => rowsOf(plan, runner) });
  }

  /**
   * Checks every destination, and stages in the pass those that can be. One that runs a stage of its own, or may
   * depend on an earlier one, waits for its turn and reads the kept frame; so do all after it.
   */
  async addDeliveries(deliveries: readonly Delivery[]): Promise<void> {
    const earlier: string[] = [];
    const local = (path: string): string =>
      this.backend.formats.redirect({ kind: "read", format: "", path, options: {} }).path;
    const isWritten = (path: string): boolean =>
      earlier.some((other) => mayOverlap(local(path), local(other), this.backend.context.workingDirectory));
    const lookahead = { endsStage: false };
    const backend = lookingAhead(this.backend, (relation) => sourcesOf(relation, this.context).some(isWritten));
    const context = { ...this.context, backend, variables: new Map(this.context.variables), lookahead };
    // Whoever watches the steps runs queries of its own on them, which needs the kept frame.
    let waits = this.context.afterStep !== undefined;
    for (const delivery of deliveries) {
      const { place } = delivery;
      const path = place.at("path").text;
      await place.during(async () => {
        try {
          const rows = await shape(delivery, this.frame, context);
          await backend.schemaOf(rows);
          waits ||=
            lookahead.endsStage || isWritten(path) || (earlier.length > 0 && sourcesOf(rows, context).length > 0);
          if (isWritten(path)) return;
          const write = await this.prepare(place, rows);
          if (waits || delivery.isReport) return;
          this.staged.set(delivery, {
            write,
            rows: this.add(place, { plan: write.plan, run: (runner, plan) => write.stage(runner, plan) }),
          });
        } catch (error) {
          if (!(error instanceof Opaque)) throw error;
          waits = true;
        }
      });
      if (waits && !delivery.isReport) this.kept ??= this.keepFrame(place);
      earlier.push(path);
    }
  }

  private keepFrame(place: Place): Outcome<Relation> {
    const { plan, columns } = this.main;
    return this.add(place, {
      label: `Kept for ${place.path} and the destinations after it, which are planned in their turn`,
      plan: { kind: "shared", output: outputOf(plan) },
      run: async (runner, shared) => {
        const table = await runner.store(shared);
        this.keptTable = table;
        return this.backend.keep(table, columns);
      },
    });
  }

  private async prepare(place: Place, rows: Relation): Promise<PreparedWrite> {
    const write = await prepare(place, rows, this.backend);
    this.writes.push(write);
    return write;
  }

  async run(): Promise<void> {
    if (this.consumers.length > 0)
      this.settled = await this.backend.context.execution.runShared(this.main.plan, this.consumers);
  }

  /** `dropped` is the number of records that the scan of `input` left out. */
  async publish(delivery: Delivery, input: Input, dropped: number): Promise<void> {
    if (delivery.isWanted?.() === false) return;
    await delivery.place.during(async () => {
      const { write, rows } = this.staged.get(delivery) ?? (await this.inItsTurn(delivery));
      const count = await rows();
      await write.publish();
      delivery.written?.(this.countsAsInput(write.plan, input.table) ? count + dropped : count);
    });
  }

  private countsAsInput(plan: Plan, input?: Table): boolean {
    return (
      countsAs(plan, (leaf) => leaf.kind === "shared" || isScanOf(leaf, this.keptTable)) &&
      countsAs(this.main.plan, (leaf) => isScanOf(leaf, input))
    );
  }

  private async inItsTurn(delivery: Delivery): Promise<Staged> {
    const frame = this.kept && !delivery.isReport ? await this.kept() : this.frame;
    const write = await this.prepare(delivery.place, await shape(delivery, frame, this.context));
    return { write, rows: () => write.stage(this.backend.context.execution, write.plan) };
  }

  async dispose(): Promise<void> {
    await Promise.all(this.writes.map((write) => write.dispose()));
  }
}

/** Runs nothing, and knows no schema of what is not written yet. */
export function lookingAhead(backend: Backend, isUnwritten: (relation: Relation) => boolean): Backend {
  const opaque = (): Promise<never> => Promise.reject(new Opaque());
  return {
    settings: backend.settings,
    schemaOf: (relation) => (isUnwritten(relation) ? opaque() : backend.schemaOf(relation)),
    rows: opaque,
    batches: opaque,
    checkpoint: opaque,
    explain: opaque,
  };
}
