/** A hash that each value updates in turn, with the hash so far as its seed. */
export interface Hasher {
  reset(): void;
  int(value: number): void;
  long(low: number, high: number): void;
  bytes(bytes: Uint8Array, start: number, end: number): void;
  result(): number | bigint;
}

export const SPARK_SEED = 42;

export function wordAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}
