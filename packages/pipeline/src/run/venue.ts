// Where a run's rows are computed: on this machine, or on a cluster.
import type { Relation, RelationOf, Table, Value } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import type { LoweredRule } from "../rules/validations.ts";
import type { Backend, Rows, StepContext } from "../steps/step.ts";
import type { Delivery } from "./delivery.ts";

export interface Venue {
  readonly backend: Backend;
  /** The destination that is meant here. Fails if its format cannot be written. */
  targetAt(destination: Place): RelationOf<"read">;
  open(source: RelationOf<"read">): Promise<Input>;
  inject(table: Table): Promise<Input>;
  passOver(main: Relation, context: StepContext): Promise<Pass>;
}

export interface Input {
  readonly rows: Relation;
  /** Only where the rows are on this machine. */
  readonly table?: Table;
  /** `dropped` of the records were left out as malformed. */
  count(): Promise<{ readonly records: number; readonly dropped: number }>;
}

/** Gives the result of a consumer of the pass once it has run, or throws its error. */
export type Outcome<Result> = () => Promise<Result>;

/** Computes the main chain once, for all rules and destinations. */
export interface Pass {
  /** What rules and destinations read. */
  readonly frame: Relation;
  /** The first row of the rule's query. */
  addRule(rule: LoweredRule): Promise<Outcome<readonly Value[]>>;
  addQuery(place: Place, query: Relation): Promise<Outcome<Rows>>;
  /** Checks every destination, and writes none. */
  addDeliveries(deliveries: readonly Delivery[]): Promise<void>;
  run(): Promise<void>;
  publish(delivery: Delivery, input: Input, dropped: number): Promise<void>;
  dispose(): Promise<void>;
}
