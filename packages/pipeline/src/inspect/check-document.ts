// Binds a whole document from schemas alone, and finds every mistake that no other one hides.
import { frameOf, memoryTable, type Relation, type Schema, scanOf } from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { sourceAt } from "../document/syntax.ts";
import { quarantineRules, quarantineSide } from "../rules/quarantine.ts";
import { reportOf } from "../rules/report.ts";
import { checkRules, type LoweredRule, lowerRule } from "../rules/validations.ts";
import { prepare, shape } from "../run/delivery.ts";
import type { Performance } from "../run/performer.ts";
import { checkDestinations, stamped } from "../run/pipeline.ts";
import { lookingAhead } from "../run/shared-pass.ts";
import { applySteps, checkSteps, isSkipped } from "../steps/apply.ts";
import type { StepContext } from "../steps/step.ts";
import { Doubts, type Findings, namesMadeBy } from "./findings.ts";

const KEEPS_COLUMNS =
  /^(?:filter|sort|distinct|drop_duplicates|fill_na|repartition|checkpoint|collect|stop_if_empty|debug|drop)$/;
const NO_COLUMNS: Relation = { kind: "bound", frame: frameOf(scanOf(memoryTable("nothing", [], []))) };

export interface CheckedDestination {
  readonly format: string;
  readonly path: string;
  /** Absent where a problem or the data hides it. */
  readonly schema?: Schema;
}

export class DocumentCheck {
  readonly destinations: CheckedDestination[] = [];
  private readonly context: StepContext;

  constructor(
    private readonly performance: Performance,
    private readonly findings: Findings,
    private readonly doubts: Doubts,
  ) {
    const { backend, progress, vocabulary } = performance;
    this.context = {
      backend: lookingAhead(backend, () => false),
      reporter: progress,
      steps: vocabulary.steps,
      variables: new Map(),
      frames: new Map(),
      lookahead: { endsStage: false },
    };
  }

  /** `isWhole` is false when faulty parts were taken out of the document, which may then lack what it needs. */
  async run(isWhole: boolean): Promise<void> {
    const { document, progress } = this.performance;
    const { doubts, findings } = this;
    const input = document.at("input");
    try {
      if (isWhole) checkDestinations(document, progress);
      if (isWhole && !input.isSet) input.fail("The key `input` is missing.");
    } catch (error) {
      findings.add(error, document);
    }
    const frame = await this.steps(document.at("transformations"), stamped(await this.source(input, doubts)), doubts);
    await this.validations(document.at("validations"), frame);
    for (const output of document.atAny("outputs", "output").items()) await this.destination(output, frame);
  }

  private async source(place: Place, doubts: Doubts): Promise<Relation> {
    try {
      if (place.at("format").isSet && place.at("path").isSet) {
        const source = sourceAt(place);
        await this.context.backend.schemaOf(source);
        return source;
      }
    } catch (error) {
      this.findings.add(error, place);
    }
    doubts.everything = true;
    return NO_COLUMNS;
  }

  private async steps(list: Place, input: Relation, doubts: Doubts): Promise<Relation> {
    let frame = input;
    for (const step of list.items()) frame = await this.step(step, frame, doubts);
    return frame;
  }

  private async step(step: Place, input: Relation, doubts: Doubts): Promise<Relation> {
    const { context } = this;
    const type = step.at("type").text.toLowerCase();
    const other = step.atAny("with", "input");
    let otherNames: string[] = [];
    const outcome = await this.findings.persevere(step, doubts, async (place) => {
      if (place === step && other.isSet && !isSkipped(step.at("skip_if_false"), context))
        otherNames = await this.otherSide(step, other, doubts);
      checkSteps(place, context);
      const output = await applySteps(place, input, context);
      await context.backend.schemaOf(output);
      return output;
    });
    if (outcome?.removed.length === 0) return outcome.result;
    if (type === "collect") context.variables.set(step.at("as").text, "NULL");
    if (KEEPS_COLUMNS.test(type)) return outcome?.result ?? input;
    const made = outcome?.result && (await context.backend.schemaOf(outcome.result)).map(({ name }) => name);
    const isMade = (name: string): boolean => type !== "cast" && type !== "with_column" && !!made?.includes(name);
    doubts.add([...namesMadeBy(step), ...otherNames].filter((name) => !isMade(name)));
    if (type === "join" && !outcome) doubts.add(["l", "r"]);
    // A query may bring columns from anywhere, and a pivot makes them of values.
    if (type === "sql" ? /\bjoin\b/i.test(step.at("query").text) : step.at("pivot").isSet) doubts.everything = true;
    return outcome?.result ?? input;
  }

  /** Checks the other source of a join or a union by itself, and gives its columns. */
  private async otherSide(step: Place, source: Place, doubts: Doubts): Promise<string[]> {
    const own = new Doubts();
    const side = await this.steps(step.at("with_transformations"), await this.source(source, own), own);
    doubts.add(own.names);
    doubts.everything ||= own.everything;
    return (await this.context.backend.schemaOf(side)).map(({ name }) => name);
  }

  private async validations(validations: Place, frame: Relation): Promise<void> {
    const { context, findings, doubts } = this;
    const { progress, vocabulary } = this.performance;
    const rules: LoweredRule[] = [];
    let areSound = true;
    for (const rule of validations.at("rules").items()) {
      const outcome = await findings.persevere(rule, doubts.copy(), async (place) => {
        const lowered: LoweredRule[] = [];
        for (const written of checkRules(place, vocabulary.rules)) {
          const each = await lowerRule(written, frame, context);
          if (each.query) await context.backend.schemaOf(each.query);
          lowered.push(each);
        }
        return lowered;
      });
      areSound &&= outcome?.removed.length === 0;
      rules.push(...(outcome?.result ?? []));
    }
    if (validations.at("report").isSet)
      await this.destination(
        validations.at("report"),
        reportOf([], progress, context.backend.settings.now),
        new Doubts(),
      );
    for (const { place, failedRows } of rules)
      if (failedRows && place.at("output").isSet) await this.destination(place.at("output"), failedRows);
    const outputs = validations.at("outputs");
    if (!outputs.isSet) return;
    if (!areSound) return findings.skip(outputs, "It depends on a rule that could not be bound.");
    const marking = await findings.persevere(outputs, doubts, (place) => quarantineRules(place, rules, progress));
    for (const side of ["valid", "invalid"] as const) {
      const place = outputs.at(side);
      if (place.isSet)
        await this.destination(place, quarantineSide(side, frame, marking?.result ?? [], place.at("annotate")));
    }
  }

  private async destination(destination: Place, frame: Relation, doubts = this.doubts.copy()): Promise<void> {
    const { backend } = this.performance;
    const rows = await this.steps(destination.at("transformations"), frame, doubts);
    const rest = new Map(destination.node?.children);
    rest.delete("transformations");
    const outcome = await this.findings.persevere(destination.withChildren(rest), doubts, async (place) => {
      if (!place.at("format").isSet || !place.at("path").isSet) return undefined;
      const { format } = backend.formats.redirect(sourceAt(place));
      place.at("format").check(() => backend.formats.require(format, "Writer"));
      const shaped = await shape({ place, rows: () => rows }, rows, this.context);
      if (doubts.everything) return undefined;
      const isComplete = place.at("columns").items().length === destination.at("columns").items().length;
      if (!isComplete) return undefined;
      await prepare(place, shaped, backend);
      return backend.schemaOf(shaped);
    });
    if (doubts.everything) this.findings.skip(destination, "Its columns are not known.");
    const { format, path } = backend.formats.redirect(sourceAt(destination));
    this.destinations.push({ format, path, schema: doubts.isEmpty ? outcome?.result : undefined });
  }
}
