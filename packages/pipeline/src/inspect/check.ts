// `check`: a session that binds pipelines in order and runs none.

import { type Connector, type ConnectorContext, loadTestSupport } from "@sparquet/connectors";
import { field, memoryTable, outputOf, SparquetError, typeText } from "@sparquet/engine";
import { checked } from "../document/check.ts";
import { DIFFERENCES } from "../document/differences.ts";
import { type Parameters, PLACEHOLDER } from "../document/parameters.ts";
import type { Place } from "../document/place.ts";
import { pipelineDocument } from "../document/schema.ts";
import type { Session } from "../session/session.ts";
import { type CheckedDestination, DocumentCheck } from "./check-document.ts";
import { Doubts, Findings, namesMadeBy } from "./findings.ts";
import { keyOf, Rehearsal, replacesAll } from "./rehearsal.ts";

export interface CheckResult {
  readonly file: string;
  /** In the order of the text. Each starts with its file, line and column. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
  readonly unchecked: readonly string[];
  readonly destinations: readonly {
    readonly format: string;
    readonly path: string;
    readonly columns: readonly { readonly name: string; readonly type: string }[] | null;
  }[];
}

/** Each destination becomes an empty table, for the pipelines after it. No broker is asked anything. */
export class CheckFormats extends Rehearsal {
  override async reader(format: string): Promise<Connector["open"]> {
    if (format !== "kafka") return super.reader(format);
    const { MESSAGE_COLUMNS } = await loadTestSupport();
    return async ({ path }) => memoryTable(path, MESSAGE_COLUMNS, []);
  }

  override async writer(format: string): Promise<Connector["prepare"]> {
    const prepare = await super.writer(format);
    return async (destination, rows, context) => {
      const { path, options } = destination;
      const write = await prepare(destination, rows, context);
      await write.dispose();
      const table = memoryTable(
        path,
        outputOf(rows).map(({ name, type }) => field(name, type)),
        [],
      );
      const prefix = String(options.get("scope")).toLowerCase() === "global" ? "global_temp." : "";
      if (format === "view") context.views.set(prefix + path, { ...table, release() {} });
      else if (replacesAll(format, destination, context) || !(await this.exists(format, path, context)))
        this.standIns.set(keyOf(path), table);
      return write;
    };
  }

  /** What is added to keeps its own schema. */
  private async exists(format: string, path: string, context: ConnectorContext): Promise<boolean> {
    try {
      await (await this.reader(format))({ path, options: new Map() }, { ...context, warn() {}, differs() {} });
      return true;
    } catch {
      return false;
    }
  }
}

/** The session has `CheckFormats`, and is not strict itself: that would stop at the first warning. */
export async function checkPipeline(
  file: string,
  params: Parameters,
  session: Session,
  isStrict = false,
): Promise<CheckResult> {
  const findings = new Findings();
  const doubts = new Doubts();
  let destinations: readonly CheckedDestination[] = [];
  let masked = (text: string): string => text;
  let isWhole = true;
  const { error, warnings } = await session.run(file, {
    params,
    async mend(written, progress) {
      masked = (text) => progress.masked(text);
      for (const [name, place] of unfilledIn(written))
        progress.warn(`The parameter ${name} has no value, so {${name}} stays as it is.`, place.origin);
      const outcome = await findings.persevere(written, doubts, (place) => {
        checked(pipelineDocument, place);
        session.configsOf(place, progress);
        return place;
      });
      isWhole = outcome?.removed.length === 0;
      doubts.add(outcome?.removed.flatMap((part) => namesMadeBy(part)) ?? []);
      return outcome?.result ?? written;
    },
    async perform(performance) {
      const check = new DocumentCheck(performance, findings, doubts);
      await check.run(isWhole);
      destinations = check.destinations;
    },
  });
  const problems = [...findings.problems.values()].map(
    ({ details }) => new SparquetError({ ...details, origin: details.origin ?? file }).message,
  );
  const isProblem = (warning: string): boolean =>
    isStrict && Object.keys(DIFFERENCES).some((id) => warning.includes(`[${id}] `));
  const inOrder = new Intl.Collator("en", { numeric: true }).compare;
  return {
    file,
    problems: [...new Set([...problems.map(masked), ...(error ? [error] : []), ...warnings.filter(isProblem)])].sort(
      inOrder,
    ),
    warnings: warnings.filter((warning) => !isProblem(warning)),
    unchecked: [...findings.unchecked].map(masked),
    destinations: destinations.map(({ format, path, schema }) => ({
      format,
      path: masked(path),
      columns: schema?.map(({ name, type }) => ({ name, type: typeText(type) })) ?? null,
    })),
  };
}

/** Where each placeholder with no value first stands. A regex's `{3}` and `\p{L}` are none. */
function unfilledIn(place: Place, found = new Map<string, Place>()): Map<string, Place> {
  if (typeof place.value === "string") {
    for (const { 2: name, index } of place.text.matchAll(PLACEHOLDER)) {
      const isPattern = /^\d/.test(name) || /\\[pPx]$/.test(place.text.slice(0, index));
      if (name && !isPattern && !found.has(name)) found.set(name, place);
    }
  }
  for (const [, child] of place.entries()) unfilledIn(child, found);
  return found;
}

/** The same parameters, and the names that a document has asked them for. */
export function watchParameters(params: Parameters): { params: Parameters; used: ReadonlySet<string> } {
  const used = new Set<string>();
  // A placeholder asks with `in`. Listing the values, as the search for secrets does, is no use of them.
  const has = (target: Parameters, name: string): boolean => {
    used.add(name);
    return name in target;
  };
  return { params: new Proxy(params, { has }), used };
}
