import { readFile, writeFile } from "node:fs/promises";
import { Place } from "../document/place.ts";
import { readJson } from "../document/read-json.ts";
import { asFailure } from "../run/progress.ts";
import { type CaseOptions, type CaseOutcome, runCase } from "./run-case.ts";
import { casesOf } from "./test-file.ts";
import { applyEdit } from "./update.ts";

interface FileOptions extends CaseOptions {
  /** Runs only the cases whose name, or whose file's, has this text. */
  readonly filter?: string;
}

/** A file that cannot be read gives one failed case. */
export async function runTestFile(file: string, options: FileOptions = {}): Promise<CaseOutcome[]> {
  try {
    const text = new TextDecoder().decode(await readFile(file));
    const root = Place.root(readJson({ file, text }, {}, () => {}));
    const outcomes: CaseOutcome[] = [];
    let updated = text;
    for (const [number, place] of casesOf(root).entries()) {
      if (![file, place.at("name").text].some((name) => name.includes(options.filter ?? ""))) continue;
      const outcome = await runCase(file, root.at("pipeline"), place, options);
      outcomes.push(outcome);
      updated = outcome.edits.reduce((edited, edit) => applyEdit(edited, number, edit), updated);
    }
    if (updated !== text) await writeFile(file, updated);
    return outcomes;
  } catch (error) {
    return [
      {
        name: "(the file)",
        position: `${file}:1:1`,
        problems: [asFailure(error).message],
        warnings: [],
        edits: [],
        milliseconds: 0,
      },
    ];
  }
}
