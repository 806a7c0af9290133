// The pass that infers a schema, and counts the rows on its way.
import type { Settings, Task } from "@sparquet/engine";
import { emptyShape, observerOf, type Shape } from "@sparquet/engine";
import { misfitError, tolerates } from "../records/misfits.ts";
import { type SurveyWork, surveyTask } from "../records/ranges.ts";
import { transportOf } from "../records/transport.ts";
import { windowsOf } from "../records/window.ts";
import type { Storage } from "../storage/storage.ts";
import type { JsonOptions } from "./options.ts";
import { JsonRecords } from "./records.ts";

export interface Survey {
  readonly shape: Shape;
  rows: number;
  malformed: number;
}

export function openSurvey(work: SurveyWork<JsonOptions>, storage: Storage, settings: Settings): Task {
  const options = work.setup;
  return surveyTask(work, async (range) => {
    const source = { storage, file: range.file, transport: transportOf(options) };
    const survey: Survey = { shape: emptyShape(), rows: 0, malformed: 0 };
    const records = new JsonRecords(options);
    const observe = observerOf(survey.shape, records.cursor, options, settings);
    const skipRow = (): void => records.cursor.finish("object");
    const observeRow = (): void => {
      observe("object");
      survey.rows++;
    };
    for await (const window of windowsOf(source, range)) {
      while (records.next(window)) {
        // A malformed record that is tolerated must add no field, so it is checked before it is observed.
        if (tolerates(options.mode) && !records.readRows(window, skipRow)) survey.malformed++;
        else if (!records.readRows(window, observeRow)) throw await misfitError(source, records.malformed(window));
      }
    }
    return survey;
  });
}
