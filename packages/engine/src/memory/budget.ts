/** The one limit on the rows that an engine holds. It is plain data, and all threads count in the same cell. */
export interface Budget {
  readonly limitBytes: number;
  readonly usedKilobytes: Int32Array;
}

export function newBudget(limitBytes: number): Budget {
  return { limitBytes, usedKilobytes: new Int32Array(new SharedArrayBuffer(4)) };
}

/** Counts memory that has to be held, whether it fits or not: it makes the rest spill sooner. */
export function charge({ usedKilobytes }: Budget, bytes: number): void {
  Atomics.add(usedKilobytes, 0, Math.ceil(bytes / 1024));
}

export function refund({ usedKilobytes }: Budget, bytes: number): void {
  Atomics.sub(usedKilobytes, 0, Math.ceil(bytes / 1024));
}

export function hasRoom({ limitBytes, usedKilobytes }: Budget, bytes: number): boolean {
  return Atomics.load(usedKilobytes, 0) * 1024 + bytes <= limitBytes;
}
