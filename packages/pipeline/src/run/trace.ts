// What flows through each source, step and destination of one run.
import { type Meter, newMeter, type Relation, type Schema } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import type { StepMetrics } from "../result.ts";
import type { Rows, Tracer } from "../steps/step.ts";

export interface TraceNode {
  readonly role: "source" | "step" | "destination";
  readonly place: Place;
  readonly meter: Meter;
  /** Where its rows come from. */
  readonly input?: TraceNode;
  /** The end of a join's other side. */
  side?: TraceNode;
  /** Counts the left rows as the join meets them. */
  left?: Meter;
  schema?: Schema;
}

/** The joins that give more rows than the left has only by repeating some. */
const KEEPS_LEFT_ROWS = /^(?:inner|left|left_?outer)$/i;

export class Trace implements Tracer {
  readonly samples = new Map<number, Rows>();
  readonly ruleCodes: string[] = [];
  /** By origin, since a destination's steps may be lowered twice. */
  private readonly byOrigin = new Map<string, TraceNode>();
  private readonly byRelation = new WeakMap<Relation, TraceNode>();
  private latest?: TraceNode;
  /** The end of the main chain. */
  frame?: TraceNode;

  /** With `schemaOf`, it also keeps what a report shows: schemas and failing rows. */
  constructor(private readonly schemaOf?: (relation: Relation) => Promise<Schema>) {}

  get wantsSamples(): boolean {
    return this.schemaOf !== undefined;
  }

  get nodes(): TraceNode[] {
    return [...this.byOrigin.values()];
  }

  async source(place: Place, rows: Relation): Promise<Relation> {
    const output = await this.add("source", place, rows);
    this.frame ??= this.latest;
    return output;
  }

  async step(place: Place, input: Relation, lower: (input: Relation) => Promise<Relation>): Promise<Relation> {
    const from = this.nodeOf(input);
    const how = place.at("how");
    const isJoin = place.at("type").text.toLowerCase() === "join";
    const left =
      isJoin && (!how.isSet || KEEPS_LEFT_ROWS.test(how.text))
        ? (this.byOrigin.get(place.origin)?.left ?? newMeter("entry"))
        : undefined;
    const rows = await lower(left ? { kind: "meter", input, meter: left } : input);
    const side = isJoin ? this.latest : undefined;
    const output = await this.add("step", place, rows, from);
    Object.assign(this.latest as TraceNode, { left, side });
    return output;
  }

  endMain(main: Relation): void {
    this.frame = this.nodeOf(main);
  }

  destination(place: Place, rows: Relation): Promise<Relation> {
    return this.add("destination", place, rows, this.nodeOf(rows));
  }

  metrics(): StepMetrics[] {
    return this.nodes.map(metricsOf);
  }

  /** Rules and destinations read the frame under a relation of their own. */
  private nodeOf(relation: Relation): TraceNode | undefined {
    return this.byRelation.get(relation) ?? this.frame;
  }

  private async add(role: TraceNode["role"], place: Place, rows: Relation, input?: TraceNode): Promise<Relation> {
    const node = this.byOrigin.get(place.origin) ?? {
      role,
      place,
      input,
      meter: newMeter(role === "destination" ? "sink" : undefined),
    };
    this.byOrigin.set(place.origin, node);
    // A step that does not bind is for the run to report.
    node.schema ??= await this.schemaOf?.(rows).catch(() => undefined);
    const output: Relation = { kind: "meter", input: rows, meter: node.meter, origin: place.origin };
    this.byRelation.set(output, node);
    this.latest = node;
    return output;
  }
}

/** A step may run again for a later stage, or stop early for one that needs few rows: the fullest run counts. */
function readingOf(meter: Meter | undefined): { rows: number; isNarrowed: boolean } | undefined {
  return meter?.readings
    .map(({ rows, isNarrowed }) => ({ rows: Number(rows[0]), isNarrowed }))
    .sort((a, b) => b.rows - a.rows)[0];
}

export function metricsOf({ role, place, meter, input, left }: TraceNode): StepMetrics {
  const [reading, leftRows] = [readingOf(meter), readingOf(left)?.rows];
  const { scan } = meter;
  return {
    step: place.path,
    position: place.position,
    type: role === "step" ? place.at("type").text.toLowerCase() : role === "source" ? "read" : "write",
    rowsIn: readingOf(input?.meter)?.rows ?? null,
    rowsOut: reading?.rows ?? null,
    milliseconds: Math.max(0, Math.round(Number(meter.nanoseconds[0]) / 1e4) / 100),
    ...scan,
    ...(reading?.isNarrowed && { filteredEarly: true }),
    ...(reading && leftRows && reading.rows > leftRows ? { multipliedBy: reading.rows / leftRows } : {}),
  };
}
