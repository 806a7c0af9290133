// A spill file is unlinked as soon as it is open, so nothing is left behind however the process ends.
// Its descriptor works in every thread.
import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fail } from "../errors/sparquet-error.ts";

export function openSpillFile(): number {
  return explained(() => {
    const path = join(tmpdir(), `sparquet-spill-${crypto.randomUUID()}`);
    const descriptor = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    return descriptor;
  });
}

export function writeSpill(descriptor: number, bytes: Uint8Array, position: number): void {
  explained(() => {
    for (let done = 0; done < bytes.length; )
      done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  });
}

export function readSpill(descriptor: number, bytes: Uint8Array, position: number): Uint8Array {
  return explained(() => {
    if (readSync(descriptor, bytes, 0, bytes.length, position) < bytes.length) throw new Error("the file is cut short");
    return bytes;
  });
}

export function closeSpillFile(descriptor: number): void {
  closeSync(descriptor);
}

function explained<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const message = `Rows past the memory limit could not be kept in ${tmpdir()}: ${(error as Error).message}.`;
    return fail("SPILL_FAILED", message, "Free some space, point TMPDIR at another disk, or raise the memory limit.");
  }
}
