// The DELTA encodings. Each decodes a whole page, of at most `limit` values.
import { type BytesColumn, bytesColumn, copyBytes, type IntegerColumn, integerColumn } from "@sparquet/engine";
import { corrupt } from "../constants.ts";
import { bitsAt, paddedView } from "../hybrid.ts";
import type { ByteCursor } from "../varint.ts";

export function deltaIntegers(input: ByteCursor, width: 1 | 2, limit: number): IntegerColumn {
  const blockSize = input.varint();
  const miniblocks = input.varint();
  const count = input.varint();
  const miniblockSize = blockSize / miniblocks;
  if (count > limit || !(miniblockSize > 0 && miniblockSize % 8 === 0)) corrupt("a delta header is impossible");
  const view = paddedView(input.bytes);
  const words = new Int32Array(count * width);
  words.set(zigzag64(input).slice(0, Math.min(width, words.length)));

  for (let row = 1; row < count; ) {
    const [minLow, minHigh] = zigzag64(input);
    const bitWidths = input.take(miniblocks);
    for (let i = 0; i < miniblocks && row < count; i++) {
      const bits = bitWidths[i];
      const end = Math.min(count, row + miniblockSize);
      if (bits > 64 || input.position + ((end - row) * bits) / 8 > input.bytes.length) corrupt("data ends early");
      if (width === 1) addDeltas32(view, input.position, bits, minLow, words, row, end);
      else addDeltas64(view, input.position, bits, minLow, minHigh, words, row, end);
      input.position += (miniblockSize * bits) / 8;
      row = end;
    }
  }
  return integerColumn(width, words);
}

function addDeltas32(
  view: DataView,
  byte: number,
  bits: number,
  min: number,
  words: Int32Array,
  from: number,
  to: number,
): void {
  const lowBits = Math.min(bits, 32);
  for (let row = from, bit = 0; row < to; row++, bit += bits) {
    words[row] = words[row - 1] + min + bitsAt(view, byte + (bit >> 3), bit & 7, lowBits);
  }
}

function addDeltas64(
  view: DataView,
  byte: number,
  bits: number,
  minLow: number,
  minHigh: number,
  words: Int32Array,
  from: number,
  to: number,
): void {
  const lowBits = Math.min(bits, 32);
  for (let at = 2 * from, bit = 0; at < 2 * to; at += 2, bit += bits) {
    const low = (words[at - 2] >>> 0) + (minLow >>> 0) + (bitsAt(view, byte + (bit >> 3), bit & 7, lowBits) >>> 0);
    const high = bits > 32 ? bitsAt(view, byte + 4 + (bit >> 3), bit & 7, bits - 32) : 0;
    words[at] = low;
    words[at + 1] = words[at - 1] + minHigh + high + ((low / 2 ** 32) | 0);
  }
}

function zigzag64(input: ByteCursor): [low: number, high: number] {
  let low = 0;
  let high = 0;
  for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
    byte = input.byte();
    const group = byte & 0x7f;
    if (shift < 32) low |= group << shift;
    if (shift >= 28) high |= shift === 28 ? group >> 4 : group << (shift - 32);
  }
  const sign = -(low & 1);
  return [((low >>> 1) | (high << 31)) ^ sign, (high >>> 1) ^ sign];
}

export function deltaLengthByteArrays(input: ByteCursor, limit: number): BytesColumn {
  const offsets = offsetsOf(deltaIntegers(input, 1, limit).words);
  return bytesColumn(input.take(offsets[offsets.length - 1]), offsets.subarray(0, -1), offsets.subarray(1));
}

/** Each value is a prefix of the one before it, and a suffix. */
export function deltaByteArrays(input: ByteCursor, limit: number): BytesColumn {
  const prefixes = deltaIntegers(input, 1, limit).words;
  const { bytes: suffixes, starts, ends, length } = deltaLengthByteArrays(input, limit);
  if (prefixes.length !== length) corrupt("a page has more prefixes than suffixes, or fewer");
  const lengths = prefixes.map((prefix, row) => prefix + ends[row] - starts[row]);
  if (prefixes.some((prefix, row) => prefix < 0 || prefix > (lengths[row - 1] ?? 0))) corrupt("a prefix is too long");
  const offsets = offsetsOf(lengths);
  const bytes = new Uint8Array(offsets[length]);
  for (let row = 0, previous = 0; row < length; previous = offsets[row++]) {
    copyBytes(bytes, previous, previous + prefixes[row], bytes, offsets[row]);
    copyBytes(suffixes, starts[row], ends[row], bytes, offsets[row] + prefixes[row]);
  }
  return bytesColumn(bytes, offsets.subarray(0, length), offsets.subarray(1));
}

function offsetsOf(lengths: Int32Array): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) {
    offsets[row + 1] = offsets[row] + lengths[row];
    if ((lengths[row] | offsets[row + 1]) < 0) corrupt("a length is out of range");
  }
  return offsets;
}
