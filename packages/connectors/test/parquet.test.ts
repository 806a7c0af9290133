import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ByteBuffer, INT, isSparquetError } from "@sparquet/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { snappyCompress, snappyDecompress } from "../src/parquet/codecs/snappy.ts";
import { appendHybrid, HybridDecoder, PADDING } from "../src/parquet/hybrid.ts";
import { rebaseDay } from "../src/parquet/read/calendar.ts";
import { anyTable } from "./arbitraries.ts";
import { cases, tableOf, workspace } from "./harness.ts";

const peer = createRequire(import.meta.url)("parquet-wasm/node");

const partOf = (space, path) =>
  join(
    space.folder,
    path,
    space.files(path).find((name) => name.startsWith("part-")),
  );

function padded(bytes) {
  const copy = new Uint8Array(bytes.length + PADDING);
  copy.set(bytes);
  return copy.subarray(0, bytes.length);
}

/** Has parquet-wasm read our file and write it again in its own way. */
function rewriteByPeer(space, path, { version, codec, dictionary, groupRows = 1 << 20 }) {
  const properties = new peer.WriterPropertiesBuilder()
    .setWriterVersion(peer.WriterVersion[version])
    .setCompression(peer.Compression[codec])
    .setDictionaryEnabled(dictionary)
    .setMaxRowGroupSize(groupRows)
    .setWriteBatchSize(700)
    .setDataPageSizeLimit(3000);
  const table = peer.readParquet(readFileSync(partOf(space, path)));
  writeFileSync(join(space.folder, "peer.parquet"), peer.writeParquet(table, properties.build()));
  return "peer.parquet";
}

const peerSettings = fc.record({
  version: fc.constantFrom("V1", "V2"),
  codec: fc.constantFrom("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "BROTLI", "LZ4", "LZ4_RAW"),
  dictionary: fc.boolean(),
});

test("any table survives a write and a read, and a rewrite by parquet-wasm", async () => {
  const space = workspace();
  const compressions = fc.constantFrom("snappy", "none", "gzip", "zstd", "brotli", "lz4", "lz4_raw");
  await fc.assert(
    fc.asyncProperty(anyTable, compressions, peerSettings, async ({ schema, rows }, compression, peerSetting) => {
      await space.write("parquet", "out", tableOf(schema, rows), { options: { compression } });
      expect((await space.open("parquet", "out")).schema).toEqual(schema);
      expect(await space.read("parquet", "out")).toEqual(rows);
      expect(await space.read("parquet", rewriteByPeer(space, "out", peerSetting))).toEqual(rows);
    }),
  );
});

test("any table survives the writer version v1, as read by us and by parquet-wasm", async () => {
  const space = workspace();
  await fc.assert(
    fc.asyncProperty(anyTable, peerSettings, async ({ schema, rows }, peerSetting) => {
      await space.write("parquet", "out", tableOf(schema, rows), { options: { "parquet.writer.version": "v1" } });
      expect(await space.read("parquet", "out")).toEqual(rows);
      expect(await space.read("parquet", rewriteByPeer(space, "out", peerSetting))).toEqual(rows);
    }),
  );
});

test("rows that span pages, batches and a dictionary's fallback come back in order", async () => {
  const space = workspace();
  const columns =
    "id bigint, late string, few int, flag boolean, price decimal(9,2), items array<struct<n: int, s: string>>";
  const rows = Array.from({ length: 70_000 }, (_, i) => [
    i * 7919 - 2 ** 33,
    i < 36_000 ? `k${i % 50}` : `a value that is long enough to fill a dictionary ${i}`,
    i > 5000 && i % 11 === 0 ? null : (i >> 6) % 5,
    i % 3 === 0,
    i % 9001,
    i % 13 === 0 ? null : Array.from({ length: i % 4 }, (_, j) => (j === 2 ? null : [i + j, `s${i % 1000}`])),
  ]);
  const expected = JSON.stringify(rows);
  await space.write("parquet", "out", tableOf(columns, rows));
  for (const setting of [
    { version: "V1", codec: "SNAPPY", dictionary: true },
    { version: "V2", codec: "SNAPPY", dictionary: false },
  ]) {
    await space.write("parquet", "copy", await space.open("parquet", rewriteByPeer(space, "out", setting)));
    expect(JSON.stringify(await space.read("parquet", "copy")) === expected).toBe(true);
  }
});

test("statistics skip only the row groups that cannot match", async () => {
  const space = workspace();
  await space.write(
    "parquet",
    "out",
    tableOf(
      "n int",
      Array.from({ length: 100 }, (_, n) => [n]),
    ),
  );
  const byPeer = rewriteByPeer(space, "out", { version: "V1", codec: "SNAPPY", dictionary: true, groupRows: 10 });
  const groupsAbove = async (path, value) => {
    const predicates = [{ kind: "compare", column: 0, type: INT, operator: ">", value }];
    const { payload } = await (await space.open("parquet", path)).planScan({ columns: [0], predicates });
    return payload.pieces.flat().length;
  };
  expect([await groupsAbove(byPeer, 78), await groupsAbove(byPeer, 79)]).toEqual([3, 2]);
  expect([await groupsAbove("out", 98), await groupsAbove("out", 99)]).toEqual([1, 0]);
});

test("a file with a changed byte gives rows or a clear error", async () => {
  const space = workspace();
  const rows = Array.from({ length: 60 }, (_, i) => [i, i % 4 ? `text ${i % 7}` : null, [i, null]]);
  await space.write("parquet", "out", tableOf("n bigint, s string, a array<int>", rows));
  const original = readFileSync(partOf(space, "out"));
  await fc.assert(
    fc.asyncProperty(fc.nat(original.length - 1), fc.nat(255), async (position, byte) => {
      writeFileSync(join(space.folder, "damaged.parquet"), Uint8Array.from(original).with(position, byte));
      const outcome = await space.read("parquet", "damaged.parquet").catch((error) => error);
      if (!Array.isArray(outcome) && !isSparquetError(outcome)) throw outcome;
    }),
    { numRuns: cases(400) },
  );
});

test("Snappy gives back what it was given", () => {
  const pieces = fc.array(fc.tuple(fc.uint8Array({ maxLength: 200, size: "max" }), fc.nat(900)));
  fc.assert(
    fc.property(pieces, (parts) => {
      const input = padded(Buffer.concat(parts.flatMap(([bytes, times]) => Array(times).fill(bytes))));
      const compressed = new ByteBuffer();
      snappyCompress(input, compressed);
      const output = padded(new Uint8Array(input.length));
      snappyDecompress(padded(compressed.view()), output);
      return Buffer.compare(output, input) === 0;
    }),
  );
});

test("hybrid runs give back what they were given, at every bit width", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 31 }),
      fc.array(fc.tuple(fc.nat(), fc.nat(40))),
      fc.nat(50),
      (width, runs, cut) => {
        const max = 2 ** width - 1;
        const values = Int32Array.from(runs.flatMap(([value, count]) => Array(count).fill(value & max)));
        const encoded = new ByteBuffer();
        appendHybrid(encoded, values, width);
        const decoder = new HybridDecoder(padded(encoded.view()), width, max);
        const decoded = new Int32Array(values.length);
        decoder.read(decoded.subarray(0, cut));
        decoder.read(decoded.subarray(cut));
        expect(decoded).toEqual(values);
      },
    ),
  );
});

test("days of Spark's legacy calendar keep their year, month and day", () => {
  const gregorian = (text) => Date.parse(text) / 86_400_000;
  expect([-719_164, -354_280, -141_428, -141_427].map(rebaseDay)).toEqual(
    ["0001-01-01", "1000-01-01", "1582-10-04", "1582-10-15"].map(gregorian),
  );
});
