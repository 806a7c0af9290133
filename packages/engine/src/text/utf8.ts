import type { Slice } from "../columns/slice.ts";

export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

export function countCharacters(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (!isContinuation(bytes[at])) count++;
  return count;
}

/** The position after `count` characters, or `end`. */
export function skipCharacters(bytes: Uint8Array, start: number, end: number, count: number): number {
  if (count >= end - start) return end;
  let at = start;
  for (let left = count; left > 0 && at < end; left--) {
    at++;
    while (at < end && isContinuation(bytes[at])) at++;
  }
  return at;
}

/** Whether `part` stands at the position, and ends by `end`. */
export function hasBytesAt(bytes: Uint8Array, at: number, end: number, part: Uint8Array): boolean {
  if (at + part.length > end) return false;
  for (let i = 0; i < part.length; i++) if (bytes[at + i] !== part[i]) return false;
  return true;
}

/** Where `part` first stands in `bytes[start..end]`, or -1. */
export function findBytes(bytes: Uint8Array, start: number, end: number, part: Slice): number {
  const { bytes: wanted, start: first } = part;
  const length = part.end - first;
  if (length === 0) return start <= end ? start : -1;
  const head = wanted[first];
  for (let at = start; at + length <= end; at++) {
    if (bytes[at] !== head) continue;
    let matched = 1;
    while (matched < length && bytes[at + matched] === wanted[first + matched]) matched++;
    if (matched === length) return at;
  }
  return -1;
}

/** Java writes half of a surrogate pair as a question mark. */
export function withoutLoneSurrogates(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "?");
}
