// From a column with nulls, lists and structs to its leaves' levels and values.
import {
  type Column,
  type DataType,
  isNested,
  type ListColumn,
  rowRange,
  rowsWhere,
  type StructColumn,
  scratch,
  take,
  type Validity,
} from "@sparquet/engine";

export interface LeafEntries {
  readonly length: number;
  /** Absent for a leaf that is in no list. */
  readonly repetitions: Int32Array | undefined;
  /** Absent when every entry has a value. */
  readonly definitions: Int32Array | Uint8Array | undefined;
  /** Those of the entries that have one. Its validity means nothing. */
  readonly values: Column;
}

/** Each entry's levels so far, and its row in the column at hand: `ENDED` below a null or an empty list. */
interface Entries {
  readonly rows: Int32Array;
  readonly definitions: Int32Array;
  readonly repetitions: Int32Array | undefined;
}

const ENDED = -1;

/** Calls `emit` for each leaf, in schema order. */
export function shred(type: DataType, column: Column, emit: (entries: LeafEntries) => void): void {
  const { length, validity } = column;
  if (!isNested(type)) {
    const present = validity && rowsWhere(validity, 1);
    if (!present || present.length === length)
      emit({ length, repetitions: undefined, definitions: undefined, values: column });
    else emit({ length, repetitions: undefined, definitions: validity, values: take(column, present) });
    return;
  }

  const descend = (type: DataType, column: Column, entries: Entries, depth: number): void => {
    const field = (type: DataType, column: Column, parent: Entries, depth: number): void =>
      descend(type, column, whereValid(parent, column.validity), depth);
    if (type.kind === "struct") {
      for (const [i, own] of (column as StructColumn).fields.entries()) field(type.fields[i].type, own, entries, depth);
    } else if (type.kind === "array") {
      field(
        type.element,
        (column as ListColumn).elements,
        intoElements(entries, column as ListColumn, depth + 1),
        depth + 1,
      );
    } else if (type.kind === "map") {
      const pairs = intoElements(entries, column as ListColumn, depth + 1);
      const [keys, values] = ((column as ListColumn).elements as StructColumn).fields;
      descend(type.key, keys, pairs, depth + 1);
      field(type.value, values, pairs, depth + 1);
    } else {
      const { rows, repetitions, definitions } = entries;
      emit({ length: rows.length, repetitions, definitions, values: take(column, withoutEnded(rows)) });
    }
  };
  const top = { rows: rowRange(0, length), definitions: scratch.int32(length).fill(0), repetitions: undefined };
  descend(type, column, whereValid(top, validity), 0);
}

function whereValid(entries: Entries, validity: Validity): Entries {
  const { length } = entries.rows;
  const rows = scratch.int32(length);
  const definitions = scratch.int32(length);
  for (let i = 0; i < length; i++) {
    const row = entries.rows[i];
    const isValid = row !== ENDED && (validity === null || validity[row] === 1);
    rows[i] = isValid ? row : ENDED;
    definitions[i] = entries.definitions[i] + (isValid ? 1 : 0);
  }
  return { rows, definitions, repetitions: entries.repetitions };
}

function intoElements(lists: Entries, { starts, ends }: ListColumn, depth: number): Entries {
  let length = 0;
  for (let i = 0; i < lists.rows.length; i++) {
    const row = lists.rows[i];
    length += row === ENDED ? 1 : Math.max(1, ends[row] - starts[row]);
  }
  const rows = scratch.int32(length);
  const definitions = scratch.int32(length);
  const repetitions = scratch.int32(length);
  for (let i = 0, at = 0; i < lists.rows.length; i++) {
    const row = lists.rows[i];
    const first = at;
    if (row === ENDED || starts[row] === ends[row]) {
      rows[at] = ENDED;
      definitions[at++] = lists.definitions[i];
    } else {
      for (let element = starts[row]; element < ends[row]; element++, at++) {
        rows[at] = element;
        definitions[at] = lists.definitions[i] + 1;
        repetitions[at] = depth;
      }
    }
    repetitions[first] = lists.repetitions ? lists.repetitions[i] : 0;
  }
  return { rows, definitions, repetitions };
}

function withoutEnded(rows: Int32Array): Int32Array {
  const kept = scratch.int32(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (rows[i] !== ENDED) kept[count++] = rows[i];
  return kept.subarray(0, count);
}
