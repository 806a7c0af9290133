// One run of a checked document: read, transform, validate, write.
import { callSyntax, type Relation, scalarSyntax, type Table } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { sourceAt } from "../document/syntax.ts";
import { quarantineRules, quarantineSide } from "../rules/quarantine.ts";
import { reportOf } from "../rules/report.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { checkRules, type LoweredRule, lowerRule, resultOf, type WrittenRule } from "../rules/validations.ts";
import { applySteps, checkSteps } from "../steps/apply.ts";
import { withColumn } from "../steps/columns.ts";
import { INGESTION_TS } from "../steps/combine.ts";
import { type StepContext, type StepDefinition, Stop } from "../steps/step.ts";
import { type Delivery, modeAt } from "./delivery.ts";
import type { Progress } from "./progress.ts";
import type { Input, Pass, Venue } from "./venue.ts";

/** The steps and rules that a document may use, by type. */
export interface Vocabulary {
  readonly steps: ReadonlyMap<string, StepDefinition>;
  readonly rules: ReadonlyMap<string, RuleDefinition>;
}

const QUARANTINE_SIDES = ["valid", "invalid"] as const;

const SAMPLE_ROWS = 5;

export function stamped(input: Relation): Relation {
  return withColumn(input, INGESTION_TS, callSyntax("current_timestamp"));
}

/** Gives all the destinations. `failedRows` are those that rules have of their own. */
export function checkDestinations(document: Place, { differs }: Progress, failedRows: readonly Place[] = []): Place[] {
  const outputs = document.atAny("outputs", "output").items();
  if (document.at("output").isSet && document.at("outputs").isSet)
    document.at("output").fail('Give "output" or "outputs", not both.');
  if (outputs.length === 0) document.fail('The pipeline has no "output" or "outputs".');
  const validations = document.at("validations");
  const sides = QUARANTINE_SIDES.map((side) => validations.at("outputs").at(side));
  const extras = [validations.at("report"), ...sides, ...failedRows].filter((place) => place.isSet);
  const all = [...extras, ...outputs];
  for (const cache of all.map((destination) => destination.at("options").at("cache")))
    if (typeof cache.value === "boolean") differs("lenient-document", "cache is a JSON boolean.", cache.origin);
  for (const ignored of [...extras.map((extra) => extra.at("transformations")), validations.at("report").at("columns")])
    if (ignored.items().length > 0) differs("honoured-key", "This is applied.", ignored.origin);
  return all;
}

export class PipelineRun {
  private readonly context: StepContext;
  private readonly validations: Place;
  private readonly rules: WrittenRule[];
  private readonly outputs: Place[];

  /** Checks all that needs no data. */
  constructor(
    private readonly document: Place,
    private readonly venue: Venue,
    private readonly progress: Progress,
    { steps, rules, afterStep, trace }: Vocabulary & Pick<StepContext, "afterStep" | "trace">,
  ) {
    const { backend } = venue;
    this.context = { backend, reporter: progress, steps, afterStep, trace, variables: new Map(), frames: new Map() };
    this.validations = document.at("validations");
    this.outputs = document.atAny("outputs", "output").items();
    checkSteps(document.at("transformations"), this.context);
    this.rules = checkRules(this.validations.at("rules"), rules);
    const failedRows = this.rules.map(({ place }) => place.at("output"));
    for (const destination of checkDestinations(document, progress, failedRows)) {
      venue.targetAt(destination);
      checkSteps(destination.at("transformations"), this.context);
    }
  }

  /** `injected` stands in for the document's input. */
  async run(injected?: Table): Promise<void> {
    const { trace } = this.context;
    const [input, read] = await this.read(injected);
    const first = (await trace?.source(this.document.at("input"), read)) ?? read;
    let pass: Pass | undefined;
    try {
      const main = await applySteps(this.document.at("transformations"), first, this.context);
      trace?.endMain(main);
      pass = await this.venue.passOver(main, this.context);
      await this.deliver(pass, input);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      // Once there is a pass, the input is counted, and may have been overwritten.
      if (!pass) await this.countInput(input);
      if (this.progress.outputMetrics.length > 0)
        this.progress.differs("late-stop", "The earlier destinations are reported.");
      this.stop(error);
    } finally {
      await pass?.dispose();
    }
  }

  /** Runs only these steps, and hands their frame on. */
  async runSteps(steps: readonly Place[], use: (frame: Relation) => Promise<void>): Promise<void> {
    let [input, frame] = await this.read();
    try {
      for (const step of steps) frame = await applySteps(step, frame, this.context);
      await use(frame);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      this.stop(error);
    }
    await this.countInput(input);
  }

  private stop({ message }: Stop): void {
    this.progress.skipped = true;
    this.progress.print(message);
  }

  private async read(injected?: Table): Promise<[Input, Relation]> {
    const given = injected && (await this.venue.inject(injected));
    if (given) return [given, given.rows];
    const place = this.document.at("input");
    const source = place.isSet ? sourceAt(place) : place.fail("The key `input` is missing.");
    const input = await this.venue.open(source);
    return [input, stamped(input.rows)];
  }

  /** Gives the number of records that were dropped as malformed. */
  private async countInput(input: Input): Promise<number> {
    const place = this.document.at("input");
    const { records, dropped } = await place.during(() => input.count());
    this.progress.rowsRead = records;
    if (dropped > 0) {
      const counts = "As on Spark, they still count as read, and as written where no step changes the number of rows.";
      this.progress.warn(`DROPMALFORMED dropped ${dropped} of ${records} rows. ${counts}`, place.origin);
    }
    return dropped;
  }

  private async deliver(pass: Pass, input: Input): Promise<void> {
    const rules: LoweredRule[] = [];
    const answers = [];
    for (const written of this.rules) {
      const rule = await lowerRule(written, pass.frame, this.context);
      rules.push(rule);
      answers.push(await pass.addRule(rule));
    }
    const deliveries = [
      ...this.validationDeliveries(rules),
      ...this.outputs.map((place) => this.outputDelivery(place)),
    ];
    await pass.addDeliveries(deliveries);
    const keepSamples = await this.sampleFailures(rules, pass);
    await pass.run();
    await keepSamples();
    const dropped = await this.countInput(input);
    for (const [at, answer] of answers.entries())
      this.progress.validationResults.push(resultOf(rules[at], await answer()));
    this.enforce(rules);
    for (const delivery of deliveries) await pass.publish(delivery, input, dropped);
  }

  /** Gives what to call once the pass has run. A sample that fails is left out, and is not the run's failure. */
  private async sampleFailures(rules: readonly LoweredRule[], pass: Pass): Promise<() => Promise<unknown>> {
    const { trace } = this.context;
    const keeps: (() => Promise<unknown>)[] = [];
    for (const [at, rule] of trace?.wantsSamples ? rules.entries() : []) {
      trace?.ruleCodes.push(rule.code);
      const input = rule.marks
        ? quarantineSide("invalid", pass.frame, [rule], rule.place.at("annotate"))
        : rule.failedRows;
      if (!input) continue;
      const rows = await pass.addQuery(rule.place, { kind: "limit", input, count: scalarSyntax(SAMPLE_ROWS) });
      keeps.push(async () => trace?.samples.set(at, await rows()));
    }
    return () => Promise.allSettled(keeps.map((keep) => keep()));
  }

  private enforce(rules: readonly LoweredRule[]): void {
    const { validationResults } = this.progress;
    const aborts = !/^(?:warn|skip)$/i.test(this.validations.at("on_failure").text);
    const failures: string[] = [];
    for (const [at, { severity, checkName, ruleType, message }] of validationResults.entries()) {
      const text = `${checkName || ruleType}: ${message}`;
      if (severity === "fail" && aborts) failures.push(`  ${rules[at].place.path}, ${text}`);
      else if (severity !== "pass") this.progress.warn(text, rules[at].place.origin);
    }
    if (failures.length === 0) return;
    const message = [`${failures.length} of ${rules.length} rules failed, so nothing was written.`, ...failures].join(
      "\n",
    );
    this.validations.fail(message, 'Mend the data, or set "on_failure" to "warn".', "VALIDATION_FAILED");
  }

  private validationDeliveries(rules: readonly LoweredRule[]): Delivery[] {
    const { progress, context } = this;
    const failedRows = rules.map(
      ({ place }, at): Delivery => ({
        place: place.at("output"),
        rows: async (frame) => (await lowerRule(this.rules[at], frame, context)).failedRows as Relation,
        isWanted: () => !progress.validationResults[at].passed,
      }),
    );
    const report: Delivery = {
      place: this.validations.at("report"),
      rows: () => reportOf(rules, progress, context.backend.settings.now),
      isReport: true,
    };
    const outputs = this.validations.at("outputs");
    const marking = outputs.isSet ? quarantineRules(outputs, rules, progress) : [];
    const sides = QUARANTINE_SIDES.map(
      (side): Delivery => ({
        place: outputs.at(side),
        rows: (frame) => quarantineSide(side, frame, marking, outputs.at(side).at("annotate")),
      }),
    );
    return [report, ...failedRows, ...sides].filter(({ place }) => place.isSet);
  }

  private outputDelivery(place: Place): Delivery {
    const { format, path } = this.venue.targetAt(place);
    return {
      place,
      rows: (frame) => frame,
      written: (rowsWritten) => this.progress.outputMetrics.push({ format, path, mode: modeAt(place), rowsWritten }),
    };
  }
}
