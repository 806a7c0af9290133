import fc from "fast-check";
import { expect, test } from "vitest";
import { CODECS, compress, expand } from "../src/compression/codecs.ts";
import { crc32c } from "../src/kafka/kafkajs.ts";
import { decodeBatches, encodeBatch } from "../src/kafka/record-batch.ts";

const bytes = fc.option(fc.uint8Array({ maxLength: 300 }));
const message = fc.record(
  {
    key: bytes,
    value: bytes,
    timestamp: fc.integer({ min: 0, max: 2 ** 47 }),
    headers: fc.array(fc.tuple(fc.string({ unit: "grapheme" }), bytes), { maxLength: 3 }),
  },
  { noNullPrototype: true },
);
const one = { key: null, value: Uint8Array.of(1), timestamp: 0, headers: [] };

async function decoded(buffer) {
  const batches = [];
  for await (const batch of decodeBatches(buffer)) batches.push(batch);
  return batches;
}

test.each(CODECS)("a batch in %s keeps its messages", (codec) =>
  fc.assert(
    fc.asyncProperty(fc.array(message, { minLength: 1 }), async (messages) => {
      const [batch] = await decoded(await encodeBatch(messages, codec));
      expect(batch.messages).toEqual(messages.map((sent, offset) => ({ ...sent, offset })));
    }),
    { seed: 11, numRuns: 30 },
  ),
);

test("a control batch gives no message, and the read moves past it", async () => {
  const batch = await encodeBatch([one, one], "none");
  batch.writeInt16BE(0x30, 21);
  batch.writeUInt32BE(crc32c(batch.subarray(21)), 17);
  expect(await decoded(batch)).toMatchObject([{ messages: [], nextOffset: 2 }]);
});

test("a last batch that is cut short waits, and a damaged one fails", async () => {
  const batch = await encodeBatch([one], "none");
  expect(await decoded(Buffer.concat([batch, batch.subarray(0, 40)]))).toHaveLength(1);
  batch[batch.length - 2] ^= 1;
  await expect(decoded(batch)).rejects.toThrow(/checksum/);
});

test("Snappy is read in Java's frames too", async () => {
  const block = await compress("snappy", Buffer.from("abc"));
  const framed = [Buffer.from([0, 0, 0, block.length]), block];
  const header = Buffer.from("82534e41505059000000000100000001", "hex");
  expect(String(await expand("snappy", Buffer.concat([header, ...framed, ...framed])))).toBe("abcabc");
});
