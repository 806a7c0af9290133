// Objects that are made in parts: uploads, and copies.
import type { CompletedPart, S3 } from "@aws-sdk/client-s3";
import { inParallel } from "../concurrent.ts";
import type { OutputFile } from "../storage.ts";
import type { Address } from "./bucket.ts";
import { explain } from "./errors.ts";

const PART_BYTES = 8 << 20;
/** An object has at most 10,000 parts, so they double in size after each so many. */
const PARTS_OF_ONE_SIZE = 1000;
/** Most files of a partitioned write stay below this, and do not take the memory of a whole part. */
const SMALL_FILE_BYTES = 1 << 20;
const MAX_PARTS_IN_FLIGHT = 4;
/** One request copies at most 5 GB. At this size, 10,000 parts hold 5 TB. */
const COPY_PART_BYTES = 512 << 20;
const NO_BYTES: Buffer = Buffer.alloc(0);

/** The memory of parts that have arrived. The collector is slow to free it, so the next parts take it over. */
const spare: WeakRef<ArrayBufferLike>[] = [];

function newPart(size: number): Buffer {
  while (spare.length > 0) {
    const memory = spare.pop()?.deref();
    if (memory?.byteLength === size) return Buffer.from(memory);
  }
  return Buffer.allocUnsafeSlow(size);
}

/** Only after a success: a request that failed may still be sending its bytes. */
function release({ buffer }: Buffer): void {
  if (buffer.byteLength >= PART_BYTES) spare.push(new WeakRef(buffer));
}

type PartTarget = Address["object"] & { readonly UploadId: string | undefined; readonly PartNumber: number };

class Multipart {
  readonly parts: Promise<CompletedPart>[] = [];
  private readonly id: Promise<string | undefined>;

  constructor(private readonly address: Address) {
    this.id = address.bucket.send(async (client) => (await client.createMultipartUpload(address.object)).UploadId);
  }

  /** `request` gives the part's ETag. */
  add(request: (client: S3, target: PartTarget) => Promise<string | undefined>): Promise<CompletedPart> {
    const { bucket, object } = this.address;
    const PartNumber = this.parts.length + 1;
    const part = this.id.then(async (UploadId) => ({
      PartNumber,
      ETag: await bucket.send((client) => request(client, { ...object, UploadId, PartNumber })),
    }));
    this.parts.push(part);
    return part;
  }

  async complete(): Promise<void> {
    const { bucket, object } = this.address;
    const [UploadId, Parts] = await Promise.all([this.id, Promise.all(this.parts)]);
    await bucket.send((client) => client.completeMultipartUpload({ ...object, UploadId, MultipartUpload: { Parts } }));
  }

  /** Never fails, since it follows a failure that matters more. A part that came after it would stay. */
  async abort(): Promise<void> {
    const { bucket, object } = this.address;
    await Promise.allSettled(this.parts);
    await this.id
      .then((UploadId) => bucket.send((client) => client.abortMultipartUpload({ ...object, UploadId })))
      .catch(() => {});
  }
}

/** A file of less than one part takes one request, when it is closed. */
export function upload(address: Address): OutputFile {
  const { bucket, object, path } = address;
  let multipart: Multipart | undefined;
  let failure: unknown;
  let waiting = NO_BYTES;
  let waitingBytes = 0;
  let size = 0;

  const take = (): Buffer => {
    const bytes = waiting.subarray(0, waitingBytes);
    [waiting, waitingBytes] = [NO_BYTES, 0];
    return bytes;
  };
  const sendPart = (): void => {
    const Body = take();
    multipart ??= new Multipart(address);
    const sent: Promise<unknown> = multipart
      .add(async (client, target) => (await client.uploadPart({ ...target, Body })).ETag)
      .then(() => release(Body))
      .catch((error) => {
        failure ??= error;
      })
      .finally(() => bucket.uploads.delete(sent));
    bucket.uploads.add(sent);
  };
  const sendWhole = async (): Promise<void> => {
    const Body = take();
    await bucket.send((client) => client.putObject({ ...object, Body }));
    release(Body);
  };
  const catchUp = async (): Promise<void> => {
    while (bucket.uploads.size >= MAX_PARTS_IN_FLIGHT) await Promise.race(bucket.uploads);
    if (failure) explain(failure, "write", path);
  };
  const abort = async (): Promise<void> => {
    const begun = multipart;
    multipart = undefined;
    await begun?.abort();
  };

  return {
    write(bytes) {
      size += bytes.length;
      for (let done = 0; done < bytes.length && !failure; ) {
        const partBytes = PART_BYTES * 2 ** Math.floor((multipart?.parts.length ?? 0) / PARTS_OF_ONE_SIZE);
        const next = bytes.subarray(done, done + partBytes - waitingBytes);
        const needed = waitingBytes + next.length;
        if (needed > waiting.length) {
          const larger = multipart || needed > SMALL_FILE_BYTES ? newPart(partBytes) : Buffer.allocUnsafe(2 * needed);
          waiting.copy(larger, 0, 0, waitingBytes);
          waiting = larger;
        }
        waiting.set(next, waitingBytes);
        waitingBytes = needed;
        done += next.length;
        if (waitingBytes === partBytes) sendPart();
      }
    },
    drain: () => (failure || bucket.uploads.size >= MAX_PARTS_IN_FLIGHT ? catchUp() : undefined),
    async close() {
      try {
        if (multipart && waitingBytes > 0) sendPart();
        await (multipart?.complete() ?? sendWhole());
        multipart = undefined;
        return size;
      } catch (error) {
        await abort();
        return explain(error, "write", path);
      }
    },
    abort,
  };
}

/** Within the store: no byte passes through this machine. */
export async function copy(from: Address, to: Address, size: number, partBytes = COPY_PART_BYTES): Promise<void> {
  const CopySource = [from.object.Bucket, ...from.object.Key.split("/")].map(encodeURIComponent).join("/");
  if (size <= partBytes)
    return void (await to.bucket.send((client) => client.copyObject({ ...to.object, CopySource })));
  const multipart = new Multipart(to);
  const starts = Array.from({ length: Math.ceil(size / partBytes) }, (_, i) => i * partBytes);
  try {
    await inParallel(starts, (start) =>
      multipart.add(async (client, target) => {
        const CopySourceRange = `bytes=${start}-${Math.min(start + partBytes, size) - 1}`;
        return (await client.uploadPartCopy({ ...target, CopySource, CopySourceRange })).CopyPartResult?.ETag;
      }),
    );
    await multipart.complete();
  } catch (error) {
    await multipart.abort();
    throw error;
  }
}
