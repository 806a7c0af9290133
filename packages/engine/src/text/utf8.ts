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
