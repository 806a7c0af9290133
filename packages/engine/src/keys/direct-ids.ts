// Keys with few possible values, such as dictionary codes and close integers, find their ids by position, unhashed.
import type { Column, Validity } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { take } from "../columns/take.ts";
import { integerBounds, offsetsFrom } from "./integer-range.ts";

const MAX_PLACES = 1 << 20;
const PLACES_FOR_EACH_ROW = 8;
const UNKNOWN = 0;

/** The values that a column may have: its dictionary's, or `size` integers from `min` on. Null comes after them. */
interface Domain {
  readonly entries?: Column;
  readonly min: number;
  readonly size: number;
}

type Intern = (columns: readonly Column[], length: number) => Int32Array;

/** A cache in front of `intern`, which sees only the first row of each key. */
export class DirectIds {
  private domains: readonly Domain[] = [];
  /** For each combination of values, its id plus one. */
  private ids = new Int32Array(0);
  private rowsSeen = 0;
  private patience = 0;

  constructor(private readonly intern: Intern) {}

  lookUp(columns: readonly Column[], length: number): Int32Array {
    this.rowsSeen += length;
    const places = this.rowsSeen < this.patience ? undefined : this.placesOf(columns, length);
    if (!places) return this.intern(columns, length);
    const found = scratch.int32(length);
    if (readIds(this.ids, places, found) < 0) this.fillGaps(columns, places, found);
    return found;
  }

  private fillGaps(columns: readonly Column[], places: Int32Array, found: Int32Array): void {
    const { ids } = this;
    const firstRows = scratch.int32(found.length);
    let count = 0;
    for (let i = 0; i < found.length; i++) {
      if (found[i] >= 0 || ids[places[i]] !== UNKNOWN) continue;
      ids[places[i]] = -1;
      firstRows[count++] = i;
    }
    const rows = firstRows.subarray(0, count);
    const interned = this.intern(
      columns.map((column) => take(column, rows)),
      count,
    );
    for (let i = 0; i < count; i++) ids[places[rows[i]]] = interned[i] + 1;
    readIds(ids, places, found);
  }

  private placesOf(columns: readonly Column[], length: number): Int32Array | undefined {
    let places: Int32Array | undefined;
    for (const [index, column] of columns.entries()) {
      const domain = this.domains[index];
      const codes = domain && codesOf(column, domain);
      if (!codes) return this.refit(columns) ? this.placesOf(columns, length) : undefined;
      places = combine(places, codes, column.validity, domain.size);
    }
    return places;
  }

  private refit(columns: readonly Column[]): boolean {
    const domains = columns.map((column, index) => domainOf(column, this.domains[index]));
    const places = domains.reduce((product, domain) => product * ((domain?.size ?? Infinity) + 1), 1);
    const fits = places <= Math.min(MAX_PLACES, this.rowsSeen * PLACES_FOR_EACH_ROW);
    this.domains = fits ? (domains as Domain[]) : [];
    this.ids = new Int32Array(fits ? places : 0);
    // Looking costs a pass, so each failure doubles the wait. A success is paid for before another is allowed.
    if (fits) this.rowsSeen -= places / PLACES_FOR_EACH_ROW;
    this.patience = fits ? 0 : this.rowsSeen * 2;
    return fits;
  }
}

/** Negative when some id is not known yet. */
function readIds(ids: Int32Array, places: Int32Array, found: Int32Array): number {
  let signs = 0;
  for (let i = 0; i < found.length; i++) signs |= found[i] = ids[places[i]] - 1;
  return signs;
}

function codesOf(column: Column, { entries, min, size }: Domain): Int32Array | undefined {
  if (column.kind === "dictionary") return column.entries === entries ? column.codes : undefined;
  if (entries || column.kind !== "integer") return undefined;
  const offsets = offsetsFrom(min, size, column);
  const { validity } = column;
  for (let at = offsets.indexOf(-1); at >= 0; at = offsets.indexOf(-1, at + 1)) {
    if (validity === null || validity[at] === 1) return undefined;
  }
  return offsets;
}

function domainOf(column: Column, old: Domain | undefined): Domain | undefined {
  if (column.kind === "dictionary") return { entries: column.entries, min: 0, size: column.entries.length };
  const bounds = column.kind === "integer" ? integerBounds(column) : undefined;
  if (!bounds) return undefined;
  if (!old || old.entries) return { min: bounds.min, size: bounds.max - bounds.min + 1 };
  const [min, end] = [Math.min(bounds.min, old.min), Math.max(bounds.max + 1, old.min + old.size)];
  if (end - min === old.size) return old;
  // A range that has had to grow gets room to grow again.
  const room = Math.ceil((end - min) / 4);
  return { min: min - room, size: end - min + 2 * room };
}

function combine(places: Int32Array | undefined, codes: Int32Array, validity: Validity, size: number): Int32Array {
  if (!places && !validity) return codes;
  const combined = scratch.int32(codes.length);
  const radix = (size + 1) | 0;
  if (!places) for (let i = 0; i < codes.length; i++) combined[i] = (validity as Uint8Array)[i] === 1 ? codes[i] : size;
  else if (!validity) for (let i = 0; i < codes.length; i++) combined[i] = Math.imul(places[i], radix) + codes[i];
  else
    for (let i = 0; i < codes.length; i++)
      combined[i] = Math.imul(places[i], radix) + (validity[i] === 1 ? codes[i] : size);
  return combined;
}
