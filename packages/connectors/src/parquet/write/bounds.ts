import {
  BINARY,
  type BytesColumn,
  comparatorOf,
  compareViews,
  type DataType,
  dataViewOf,
  type ScalarColumn,
  type Value,
  valueReader,
} from "@sparquet/engine";

/** The least and greatest values of a column, in Spark's order: NaN is the greatest. Text is held as its bytes. */
export interface Bounds {
  readonly min: Value;
  readonly max: Value;
}

type Rows = readonly [least: number, greatest: number];

export function boundsType(type: DataType): DataType {
  return type.kind === "string" ? BINARY : type;
}

/** Of a column that has rows and no nulls. */
export function boundsOf(type: DataType, column: ScalarColumn): Bounds {
  const [least, greatest] = extremeRows(column);
  const read = valueReader(boundsType(type), column);
  return { min: read(least), max: read(greatest) };
}

export function mergeBounds(type: DataType, a: Bounds | undefined, b: Bounds | undefined): Bounds | undefined {
  if (!a || !b) return a ?? b;
  const compare = comparatorOf(boundsType(type));
  return { min: compare(a.min, b.min) <= 0 ? a.min : b.min, max: compare(a.max, b.max) >= 0 ? a.max : b.max };
}

function extremeRows(column: ScalarColumn): Rows {
  if (column.kind === "bytes") return extremeBytes(column);
  if (column.kind === "float") return extremeFloats(column.values);
  if (column.width === 1) return extreme32(column.words);
  return column.width === 2 ? extreme64(column.words) : extreme128(column.words);
}

function extreme32(words: Int32Array): Rows {
  let least = 0;
  let greatest = 0;
  for (let row = 1, min = words[0], max = min; row < words.length; row++) {
    const word = words[row];
    if (word < min) {
      min = word;
      least = row;
    } else if (word > max) {
      max = word;
      greatest = row;
    }
  }
  return [least, greatest];
}

function extreme64(words: Int32Array): Rows {
  let least = 0;
  let greatest = 0;
  for (let at = 2; at < words.length; at += 2) {
    const low = words[at] >>> 0;
    const high = words[at + 1];
    if (high > words[greatest + 1] || (high === words[greatest + 1] && low > words[greatest] >>> 0)) greatest = at;
    else if (high < words[least + 1] || (high === words[least + 1] && low < words[least] >>> 0)) least = at;
  }
  return [least >> 1, greatest >> 1];
}

function extreme128(words: Int32Array): Rows {
  let least = 0;
  let greatest = 0;
  for (let at = 4; at < words.length; at += 4) {
    if (isLess128(words, greatest, at)) greatest = at;
    else if (isLess128(words, at, least)) least = at;
  }
  return [least >> 2, greatest >> 2];
}

function isLess128(words: Int32Array, a: number, b: number): boolean {
  if (words[a + 3] !== words[b + 3]) return words[a + 3] < words[b + 3];
  const word = words[a + 2] !== words[b + 2] ? 2 : words[a + 1] !== words[b + 1] ? 1 : 0;
  return words[a + word] >>> 0 < words[b + word] >>> 0;
}

function extremeFloats(values: Float64Array): Rows {
  let least = 0;
  let greatest = 0;
  let nan = -1;
  for (let row = 0, min = Infinity, max = -Infinity; row < values.length; row++) {
    const value = values[row];
    if (value > min && value < max) continue;
    if (value <= min) {
      min = value;
      least = row;
    }
    if (value >= max) {
      max = value;
      greatest = row;
    }
    if (Number.isNaN(value)) nan = row;
  }
  return [least, nan < 0 ? greatest : nan];
}

function extremeBytes({ bytes, starts, ends, length }: BytesColumn): Rows {
  const view = dataViewOf(bytes);
  let least = 0;
  let greatest = 0;
  for (let row = 1; row < length; row++) {
    const start = starts[row];
    const end = ends[row];
    if (compareViews(view, start, end, view, starts[greatest], ends[greatest]) > 0) greatest = row;
    else if (compareViews(view, start, end, view, starts[least], ends[least]) < 0) least = row;
  }
  return [least, greatest];
}
