// The portable form of a 64-bit Roaring bitmap, as RoaringFormatSpec defines it.

const COOKIE_WITH_RUNS = 12347;
const COOKIE_WITHOUT_RUNS = 12346;
const MAX_ARRAY_CONTAINER = 4096;
const CONTAINERS_WITHOUT_OFFSETS = 3;

/** Its values in order. Throws a `RangeError` when the bytes are not such a bitmap of `count` values below 2^31. */
export function decodeRoaring(bytes: Buffer, count: number): Int32Array {
  const values = new Int32Array(count);
  let found = 0;
  let at = 0;
  const next = (size: number): number => {
    at += size;
    return bytes.readUIntLE(at - size, size);
  };
  const require = (condition: boolean): void => {
    if (!condition) throw new RangeError("Not a bitmap of row positions.");
  };

  const buckets = next(4) + next(4);
  if (buckets === 0 && count === 0) return values;
  require(buckets === 1 && next(4) === 0);
  const cookie = next(4);
  const hasRuns = (cookie & 0xffff) === COOKIE_WITH_RUNS;
  require(hasRuns || cookie === COOKIE_WITHOUT_RUNS);
  const containers = hasRuns ? (cookie >>> 16) + 1 : next(4);
  const runFlags = at;
  if (hasRuns) at += Math.ceil(containers / 8);
  const headers = at;
  at += containers * (hasRuns && containers <= CONTAINERS_WITHOUT_OFFSETS ? 4 : 8);

  for (let container = 0; container < containers; container++) {
    const base = bytes.readUInt16LE(headers + 4 * container) << 16;
    const size = bytes.readUInt16LE(headers + 4 * container + 2) + 1;
    require(base >= 0);
    if (hasRuns && bytes[runFlags + (container >> 3)] & (1 << (container & 7))) {
      for (let runs = next(2); runs > 0; runs--) {
        const start = base + next(2);
        for (let value = start, last = start + next(2); value <= last; value++) values[found++] = value;
      }
    } else if (size <= MAX_ARRAY_CONTAINER) {
      for (let i = 0; i < size; i++) values[found++] = base + next(2);
    } else {
      for (let first = base; first < base + 0x10000; first += 32) {
        for (let word = next(4) | 0; word !== 0; word &= word - 1)
          values[found++] = first + 31 - Math.clz32(word & -word);
      }
    }
  }
  require(found === count);
  return values;
}
