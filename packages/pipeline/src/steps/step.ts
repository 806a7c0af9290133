import type { Batch, Relation, Schema, Settings, Value } from "@sparquet/engine";
import * as v from "valibot";
import type { Differs } from "../document/differences.ts";
import type { Place } from "../document/place.ts";

export interface Rows {
  readonly schema: Schema;
  readonly rows: readonly (readonly Value[])[];
}

/** All that a step may ask of whoever runs the plan. */
export interface Backend {
  readonly settings: Settings;
  schemaOf(relation: Relation): Promise<Schema>;
  rows(relation: Relation): Promise<Rows>;
  batches(relation: Relation): Promise<{ readonly schema: Schema; readonly batches: readonly Batch[] }>;
  /** Computes the rows once, and gives a relation that reads them. */
  checkpoint(relation: Relation): Promise<Relation>;
  explain(relation: Relation): Promise<string>;
}

export interface Reporter {
  print(text: string): void;
  warn(message: string, origin?: string): void;
  readonly differs: Differs;
}

/** Puts meters into a plan. Each method gives the relation to go on with. */
export interface Tracer {
  source(place: Place, rows: Relation): Promise<Relation>;
  step(place: Place, input: Relation, lower: (input: Relation) => Promise<Relation>): Promise<Relation>;
  destination(place: Place, rows: Relation): Promise<Relation>;
  endMain(main: Relation): void;
  readonly wantsSamples: boolean;
  /** By a rule's number, some of the rows that it marks. */
  readonly samples: Map<number, Rows>;
  readonly ruleCodes: string[];
}

export interface StepContext {
  readonly trace?: Tracer;
  readonly backend: Backend;
  readonly reporter: Reporter;
  /** The session's steps, by type. */
  readonly steps: ReadonlyMap<string, StepDefinition>;
  /** The SQL that each `{{name}}` stands for. */
  readonly variables: Map<string, string>;
  /** The frames that `sql` steps have named. */
  readonly frames: Map<string, Relation>;
  /** Told of each step that is really applied. */
  afterStep?(step: Place, input: Relation, output: Relation, backend: Backend): Promise<void>;
  /** Set while checking ahead, when no step may run anything. */
  readonly lookahead?: { endsStage: boolean };
}

export interface StepSite extends StepContext {
  readonly place: Place;
  /** Applies a list of steps that this one holds. */
  apply(steps: Place, input: Relation): Promise<Relation>;
}

type Lower<Step> = (step: Step, input: Relation, site: StepSite) => Relation | Promise<Relation>;

export interface StepDefinition<Step = never> {
  readonly type: string;
  readonly schema: v.GenericSchema;
  /** Checks what the schema cannot. */
  check?(step: Step, place: Place): void;
  readonly lower: Lower<Step>;
  /** Only for a step that runs its input, which ends a stage: what stands for it when checking ahead. */
  readonly preview?: Lower<Step>;
  /** It hands rows to code in this process, so it cannot run on a cluster. */
  readonly mapsBatches?: boolean;
}

/** Ends a run early and well. */
export class Stop {
  constructor(readonly message: string) {}
}

/** Thrown while checking ahead, when the columns from here on depend on data. */
export class Opaque {}

const COMMON_KEYS = {
  type: v.string(),
  skip_if_false: v.nullish(v.union([v.string(), v.boolean(), v.number()])),
};

export function defineStep<Keys extends v.ObjectEntries>(
  type: string,
  keys: Keys,
  behaviour: Omit<StepDefinition<v.InferInput<v.StrictObjectSchema<Keys, undefined>>>, "type" | "schema">,
): StepDefinition {
  return { type, schema: v.strictObject({ ...COMMON_KEYS, ...keys }), ...behaviour };
}
