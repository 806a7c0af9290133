// One destination: its own steps, its columns, and its prepared write.
import { resolve, sep } from "node:path";
import type { PreparedWrite, WriteMode } from "@sparquet/connectors";
import {
  didYouMean,
  nameSyntax,
  quoteName,
  type Relation,
  type RelationOf,
  selectFrom,
  tableLeavesOf,
} from "@sparquet/engine";
import type { Place } from "../document/place.ts";
import { sourceAt, textsAt } from "../document/syntax.ts";
import { applySteps } from "../steps/apply.ts";
import type { StepContext } from "../steps/step.ts";
import { connectorSource, type LocalBackend } from "./local-backend.ts";

export interface Delivery {
  readonly place: Place;
  /** What it gets, before its own steps. */
  rows(frame: Relation): Relation | Promise<Relation>;
  /** Its rows are the results of the rules, not the frame's. */
  readonly isReport?: boolean;
  /** Asked in its turn. */
  isWanted?(): boolean;
  written?(rows: number): void;
}

export function modeAt(destination: Place): string {
  return destination.at("mode").isSet ? destination.at("mode").text.toLowerCase() : "overwrite";
}

export async function shape({ place, rows }: Delivery, frame: Relation, context: StepContext): Promise<Relation> {
  const shaped = await applySteps(place.at("transformations"), await rows(frame), {
    ...context,
    frames: new Map(context.frames),
  });
  const measured = (await context.trace?.destination(place, shaped)) ?? shaped;
  const columns = place.at("columns").items();
  if (columns.length === 0) return measured;
  const names = (await context.backend.schemaOf(shaped)).map(({ name }) => name);
  const unknown = columns.find(({ text }) => !names.includes(text));
  unknown?.fail(
    `There is no column ${quoteName(unknown.text)}.`,
    didYouMean(unknown.text, names),
    "UNRESOLVED_COLUMN.WITH_SUGGESTION",
  );
  return {
    ...selectFrom(
      measured,
      columns.map(({ text }) => nameSyntax(text)),
    ),
    origin: place.at("columns").origin,
  };
}

export async function prepare(place: Place, rows: Relation, backend: LocalBackend): Promise<PreparedWrite> {
  rejectForgottenMode(place);
  const target = backend.formats.redirect(sourceAt(place));
  const mode = modeAt(place).replace("errorifexists", "error") as WriteMode;
  const destination = { ...connectorSource(target), mode, partitionBy: textsAt(place.at("partition_by")) };
  return (await backend.formats.writer(target.format))(destination, await backend.plan(rows), backend.context);
}

/** The default mode would replace the table that was to be merged into. A mode that is written out may be meant. */
export function rejectForgottenMode(place: Place): void {
  if (place.at("mode").isSet || !/^(?:delta|iceberg)$/i.test(place.at("format").text)) return;
  const found = place
    .at("options")
    .entries()
    .find(([name]) => /^(?:merge_keys|on)$/i.test(name));
  found?.[1].fail(
    `The option ${quoteName(found[0])} is for a merge, and without a \`mode\` the table is overwritten.`,
    'Add "mode": "merge".',
  );
}

/** What a destination's own steps read, besides the frames that have a name. */
export function sourcesOf(rows: Relation, { frames }: StepContext): string[] {
  const known = new Set([...frames.values()].flatMap(tableLeavesOf));
  const isFrame = (leaf: RelationOf<"table" | "read">): boolean =>
    known.has(leaf) || (leaf.kind === "table" && ["_df", "_validation_df"].includes(leaf.name.join(".")));
  return tableLeavesOf(rows)
    .filter((leaf) => !isFrame(leaf))
    .map((leaf) => (leaf.kind === "read" ? leaf.path : leaf.name.join(".")));
}

/** Whether two paths, globs or names may mean the same data. */
export function mayOverlap(a: string, b: string, workingDirectory: string): boolean {
  const [first, second] = [a, b].map(
    (path) => resolve(workingDirectory, path.replace(/^global_temp\.|^s3a?:|[*?[{].*/gi, "")).toLowerCase() + sep,
  );
  return first.startsWith(second) || second.startsWith(first);
}
