import type { Batch } from "../../columns/column.ts";
import { retainBatch } from "../../columns/copy.ts";
import { sliceBatch } from "../../columns/take.ts";
import type { Attribute } from "../../expressions/expr.ts";
import { type Chunk, countRows, readChunk } from "../../memory/chunks.ts";
import type { Limit } from "../../plan/plan.ts";
import { specOf } from "../parts.ts";
import { type Planner, type Stream, streamOf } from "../stream.ts";
import { storeSink } from "./sinks.ts";
import { heldScan } from "./tables.ts";

export async function storeAll(stream: Stream, planner: Planner): Promise<readonly Chunk[]> {
  return (await planner.drain(stream, specOf(storeSink, { limit: Infinity }))).chunks;
}

export function streamOfChunks(attributes: readonly Attribute[], chunks: readonly Chunk[]): Stream {
  return streamOf(attributes, heldScan(chunks), countRows(chunks));
}

export async function planLimit(
  { input, offset, count }: Limit,
  planner: Planner,
  wanted?: ReadonlySet<number>,
): Promise<Stream> {
  const stream = await planner.stream(input, wanted);
  const { chunks } = await planner.drain(stream, specOf(storeSink, { limit: offset + count }), offset + count);
  return streamOf(
    stream.attributes,
    heldScan(sliceChunks(chunks, offset, offset + count)),
    Math.min(count, countRows(chunks)),
  );
}

/** Rows `start..end` of all the chunks. */
export function sliceChunks(chunks: readonly Chunk[], start: number, end: number): (Batch | Chunk)[] {
  let seen = 0;
  return chunks.flatMap((chunk): (Batch | Chunk)[] => {
    const [from, to] = [Math.max(0, start - seen), Math.min(chunk.rows, end - seen)];
    seen += chunk.rows;
    if (from >= to) return [];
    return [to - from === chunk.rows ? chunk : retainBatch(sliceBatch(readChunk(chunk), from, to))];
  });
}
