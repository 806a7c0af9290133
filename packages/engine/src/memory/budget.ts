import { fail } from "../errors/sparquet-error.ts";

/** Kept back for what the threads are working on, which is not counted: pages, a partition, a row group to write. */
const WORKING_SHARE = 2 / 3;
const MAX_WORKING_BYTES = 512 << 20;

/** The one limit on the rows that an engine holds. It is plain data, and all threads count in the same cell. */
export interface Budget {
  readonly limitBytes: number;
  readonly usedKilobytes: Int32Array;
}

export function newBudget(limitBytes: number): Budget {
  // From JavaScript, text such as "256MB" would make every size NaN, and rows would go to no partition.
  if (typeof limitBytes !== "number" || !(limitBytes > 0)) {
    fail("INVALID_OPTION_VALUE", `\`memoryLimit\` is ${limitBytes}, and must be a number of bytes above 0.`);
  }
  return { limitBytes, usedKilobytes: new Int32Array(new SharedArrayBuffer(4)) };
}

/** Counts memory that has to be held, whether it fits or not: it makes the rest spill sooner. */
export function charge({ usedKilobytes }: Budget, bytes: number): void {
  Atomics.add(usedKilobytes, 0, Math.ceil(bytes / 1024));
}

export function refund({ usedKilobytes }: Budget, bytes: number): void {
  Atomics.sub(usedKilobytes, 0, Math.ceil(bytes / 1024));
}

/** Whether the bytes fit in this share of what the limit leaves for waiting rows. */
export function hasRoom({ limitBytes, usedKilobytes }: Budget, bytes: number, share = 1): boolean {
  const forRows = limitBytes - Math.min(limitBytes * WORKING_SHARE, MAX_WORKING_BYTES);
  return Atomics.load(usedKilobytes, 0) * 1024 + bytes <= forRows * share;
}
