// Going on past a mistake: the part at fault is taken out, and the rest is tried again.
import { isSparquetError, type SparquetError } from "@sparquet/engine";
import type { DocumentNode, Place } from "../document/place.ts";
import { asFailure } from "../run/progress.ts";
import { Opaque } from "../steps/step.ts";

const ABOUT_COLUMNS =
  /^(?:UNRESOLVED_(?:COLUMN|USING|FIELD)|DATATYPE_MISMATCH|CANNOT_RESOLVE|INVALID_EXTRACT|FIELD_NOT_FOUND|COLUMN_NOT|PARTITION_COLUMN_NOT|NUM_COLUMNS)/;

/** The columns that an earlier mistake may have left out, or left with another type. */
export class Doubts {
  constructor(
    readonly names = new Set<string>(),
    public everything = false,
  ) {}

  get isEmpty(): boolean {
    return !this.everything && this.names.size === 0;
  }

  copy(): Doubts {
    return new Doubts(new Set(this.names), this.everything);
  }

  add(names: Iterable<string>): void {
    for (const name of names) this.names.add(name.toLowerCase());
  }

  explains({ details: { errorClass, message, span } }: SparquetError): boolean {
    if (!ABOUT_COLUMNS.test(errorClass)) return false;
    const subject = span ? span.text.slice(span.start, span.end) : (message.match(/`[^`]*`/g) ?? []).join();
    const words = subject.toLowerCase().match(/[\p{L}\p{N}_]+|(?<=`)[^`]+(?=`)/gu) ?? [];
    return this.everything || words.some((word) => this.names.has(word));
  }
}

/** The columns that a part of a document may make. */
export function namesMadeBy(place: Place, key = ""): string[] {
  if (typeof place.value === "string") {
    const isName = key === "column" || key === "name" || key === "mappings" || key === "annotate";
    return isName
      ? [place.text]
      : [...place.text.matchAll(/\bAS\s+(?:`([^`]+)`|([\p{L}\p{N}_]+))/giu)].map(([, a, b]) => a ?? b);
  }
  const keys = key === "columns" && !Array.isArray(place.value) ? place.entries().map(([name]) => name) : [];
  return [...keys, ...place.entries().flatMap(([name, child]) => namesMadeBy(child, key === "mappings" ? key : name))];
}

export class Findings {
  readonly problems = new Map<string, SparquetError>();
  readonly unchecked = new Set<string>();

  skip(place: Place, reason: string): void {
    this.unchecked.add(`${place.origin}: ${reason}`);
  }

  add(error: unknown, place: Place, doubts?: Doubts): void {
    const failure = asFailure(error);
    if (doubts?.explains(failure)) this.skip(place, "It uses columns that an earlier problem leaves unknown.");
    else this.problems.set(failure.message, failure);
  }

  /** Gives the outcome for what is left of the place once its faulty parts are out, if anything works. */
  async persevere<Result>(
    whole: Place,
    doubts: Doubts,
    work: (place: Place) => Result | Promise<Result>,
  ): Promise<{ result: Result; removed: Place[] } | undefined> {
    const removed: Place[] = [];
    for (let place = whole; ; ) {
      try {
        return { result: await place.during(() => work(place)), removed };
      } catch (error) {
        if (error instanceof Opaque) {
          this.skip(whole, "The columns from here on depend on the data.");
          doubts.everything = true;
          return undefined;
        }
        const origin = isSparquetError(error) ? (error.details.span?.origin ?? error.details.origin) : undefined;
        const culprit = partAt(place, origin ?? "");
        // A part is at fault for lacking what was just taken out of it.
        const isEcho =
          asFailure(error).errorClass === "INVALID_PIPELINE" &&
          removed.some(({ path }) => path.startsWith((culprit ?? place).path));
        if (!isEcho) this.add(error, culprit ?? place, doubts);
        if (!culprit) return undefined;
        removed.push(culprit);
        place = without(place, culprit);
      }
    }
  }
}

/** The part inside a place that an error's origin names, or that lacks the key which it names. */
function partAt(place: Place, origin: string): Place | undefined {
  for (const child of childrenOf(place)) {
    const found = partAt(child, origin);
    if (found) return found;
    if (origin === child.origin || origin.startsWith(`${child.origin}.`)) return child;
  }
  return undefined;
}

function childrenOf(place: Place): Place[] {
  return place.entries().map(([, child]) => child);
}

/** What is left keeps the paths that it had. */
function without(place: Place, part: Place): Place {
  if (!place.node?.children) return place;
  const isList = Array.isArray(place.value);
  const kept = place.entries().filter(([, child]) => child.origin !== part.origin);
  return place.withChildren(
    new Map(
      kept.map(([key, child], at) => [
        isList ? at : key,
        { ...(without(child, part).node as DocumentNode), path: child.path },
      ]),
    ),
  );
}
