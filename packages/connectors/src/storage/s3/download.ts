import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fail } from "@sparquet/engine";
import { inParallel } from "../concurrent.ts";
import { fileIsGone } from "../storage.ts";
import type { Address } from "./bucket.ts";
import { ifAbsent, statusOf } from "./errors.ts";

/** One connection is far slower than the network, so a long range is fetched in several. */
const RANGE_BYTES = 4 << 20;
const MAX_ATTEMPTS = 3;

export async function read(address: Address, position: number, target: Uint8Array): Promise<void> {
  const starts = Array.from({ length: Math.ceil(target.length / RANGE_BYTES) }, (_, i) => i * RANGE_BYTES);
  await inParallel(starts, async (start) => {
    const part = target.subarray(start, start + RANGE_BYTES);
    const range = `bytes=${position + start}-${position + start + part.length - 1}`;
    const count = await get(address, range, async (body) => {
      let done = 0;
      for await (const chunk of body) {
        if (done + chunk.length > part.length) throw new RangeError("The store ignores ranges.");
        part.set(chunk, done);
        done += chunk.length;
      }
      return done;
    }).catch((error) => (statusOf(error) === 416 ? 0 : ifAbsent(error)));
    if (count === undefined) fileIsGone(address.path);
    if (count < part.length)
      fail("FAILED_READ_FILE", `The file ${address.path} ends early. It may have changed during the run.`);
  });
}

export function readAll(address: Address): Promise<Uint8Array | undefined> {
  return get(address, undefined, buffer).catch(ifAbsent);
}

/** The SDK's retries end with the headers, so a body that breaks off is asked for again here. */
function get<Result>(
  { bucket, object }: Address,
  Range: string | undefined,
  consume: (body: Readable) => Promise<Result>,
): Promise<Result> {
  return bucket.send(async (client) => {
    for (let attempt = 1; ; attempt++) {
      const { Body } = await client.getObject({ ...object, Range });
      try {
        return await consume(Body as Readable);
      } catch (error) {
        if (attempt === MAX_ATTEMPTS) throw error;
      }
    }
  });
}
