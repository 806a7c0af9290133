import { ByteBuffer } from "@sparquet/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lz4Compress, lz4Decompress } from "../src/parquet/codecs/lz4.ts";
import { PADDING } from "../src/parquet/hybrid.ts";
import { DeltaDecoder } from "../src/parquet/read/delta.ts";
import { ByteCursor } from "../src/parquet/varint.ts";
import { appendDeltas } from "../src/parquet/write/delta.ts";

test("differences give back what they were given, at every bit width", () => {
  const steps = fc.array(fc.bigInt(0n, 2n ** 64n - 1n), { minLength: 1, maxLength: 700, size: "max" });
  fc.assert(
    fc.property(steps, fc.bigInt(), fc.nat(700), (noise, drift, cut) => {
      for (let bits = 0; bits <= 64; bits++) {
        let sum = 0n;
        const values = BigInt64Array.from(noise, (step) => {
          sum += (drift >> BigInt(4 * bits)) + BigInt.asUintN(bits, step);
          return sum;
        });
        const wide = new Int32Array(values.buffer);
        for (const width of [1, 2] as const) {
          const words = width === 2 ? wide : wide.filter((_, at) => at % 2 === 0);
          const encoded = new ByteBuffer();
          appendDeltas(encoded, words, width);
          encoded.reserve(PADDING);
          const decoder = new DeltaDecoder(new ByteCursor(encoded.view()), width, values.length);
          const decoded = new Int32Array(words.length);
          decoder.read(decoded.subarray(0, cut * width));
          decoder.read(decoded.subarray(cut * width));
          expect(decoded.every((word, at) => word === words[at])).toBe(true);
        }
      }
    }),
  );
});

test("LZ4 gives back what it was given", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.uint8Array({ maxLength: 600, size: "max" }), fc.nat(300))), (parts) => {
      const input = Buffer.concat(parts.flatMap(([bytes, times]) => Array(times).fill(bytes)));
      const compressed = new ByteBuffer();
      lz4Compress(input, compressed);
      const output = new Uint8Array(input.length);
      lz4Decompress(compressed.view(), output);
      return Buffer.compare(output, input) === 0;
    }),
  );
});
