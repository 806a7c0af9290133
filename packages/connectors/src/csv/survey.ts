// One pass before any scan, which counts the records, gathers their types, and proves where each range begins.
import {
  type Evidence,
  type Execution,
  evidenceGatherer,
  noEvidence,
  type Settings,
  type Task,
  withScratch,
} from "@sparquet/engine";
import { type Misfit, misfitError } from "../records/misfits.ts";
import { type FileRange, type SurveyWork, surveyRanges, surveyTask } from "../records/ranges.ts";
import { transportOf } from "../records/transport.ts";
import { windowsOf } from "../records/window.ts";
import type { Storage } from "../storage/storage.ts";
import type { CsvOptions } from "./options.ts";
import { Tokenizer } from "./tokenizer.ts";

export interface CsvRange extends FileRange {
  /** For each column, its field in this file, when that is not its own position. */
  readonly order?: readonly number[];
  readonly dropsReturns: boolean;
}

interface SurveySetup {
  readonly options: CsvOptions;
  readonly width: number;
  readonly infers: boolean;
}

export interface Survey {
  readonly range: CsvRange;
  rows: number;
  dropped: number;
  /** Past the range's end when its last record has a quoted line break there. */
  stoppedAt: number;
  sawQuotedBreak: boolean;
  sawOnlySeparators?: boolean;
  readonly evidence: Evidence[];
  misfit?: Misfit;
}

/**
 * A cut may fall inside quotes. So each range is read as if it began a record, and read again from the right place
 * if the one before it turns out to end elsewhere.
 */
export async function surveyFiles(
  setup: SurveySetup,
  ranges: readonly CsvRange[],
  storage: Storage,
  execution: Execution,
): Promise<Survey[]> {
  const surveys: Survey[] = [];
  for (let pending = ranges.map((range, at) => ({ range, at })); pending.length > 0; ) {
    const results = await surveyRanges<Survey>(
      "csv",
      setup,
      pending.map(({ range }) => range),
      storage,
      execution,
    );
    for (const [i, { at }] of pending.entries()) surveys[at] = results[i];
    pending = [];
    for (const [at, { range, misfit }] of surveys.entries()) {
      const before = surveys[at - 1];
      if (before?.range.index === range.index && !before.misfit && before.stoppedAt !== range.start) {
        pending.push({ range: { ...range, start: before.stoppedAt }, at });
      } else if (misfit && pending.length === 0) {
        throw await misfitError({ storage, file: range.file, transport: transportOf(setup.options) }, misfit);
      }
    }
  }
  return surveys;
}

export function openSurvey(work: SurveyWork<SurveySetup, CsvRange>, storage: Storage, settings: Settings): Task {
  const { options, width, infers } = work.setup;
  const gather = evidenceGatherer(options, settings);
  const tokenizer = new Tokenizer(options, width);
  return surveyTask(work, async (range) => {
    const evidence = Array.from({ length: infers ? width : 0 }, noEvidence);
    const survey: Survey = { range, rows: 0, dropped: 0, stoppedAt: range.start, sawQuotedBreak: false, evidence };
    tokenizer.sawQuotedBreak = false;
    tokenizer.dropped = 0;
    for await (const window of windowsOf({ storage, file: range.file, transport: transportOf(options) }, range)) {
      do {
        survey.misfit = tokenizer.readBatch(window);
        if (survey.misfit) return survey;
        survey.rows += tokenizer.rows;
        survey.sawOnlySeparators ||= tokenizer.hasOnlySeparators();
        withScratch(() => {
          for (const [column, seen] of evidence.entries())
            gather(tokenizer.column(window, range.order?.[column] ?? column), seen);
        });
      } while (tokenizer.rows > 0);
      survey.stoppedAt = window.position;
      survey.dropped = tokenizer.dropped;
      survey.sawQuotedBreak = tokenizer.sawQuotedBreak;
    }
    return survey;
  });
}
