import { type Batch, ByteBuffer } from "@sparquet/engine";
import type { FileEncoder } from "../files/format.ts";
import type { OutputFile } from "../storage/storage.ts";
import { packerOf, type Transport } from "./transport.ts";

const BLOCK_BYTES = 1 << 19;

/** Makes the encoders of a format that appends each batch as text. */
export async function recordEncoders(
  transport: Transport,
  writeBatch: (out: ByteBuffer, batch: Batch) => void,
  header?: Uint8Array,
): Promise<(output: OutputFile) => FileEncoder> {
  const pack = await packerOf(transport);
  return (output) => {
    const out = new ByteBuffer();
    if (header) out.append(header);
    const flush = (): void => {
      output.write(pack(out.view()));
      out.clear();
    };
    return {
      write(batch) {
        writeBatch(out, batch);
        if (out.end >= BLOCK_BYTES) flush();
      },
      finish: flush,
    };
  };
}
