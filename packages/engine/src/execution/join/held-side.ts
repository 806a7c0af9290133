// The side of a join that is held in memory, and the stream of the other side past it.
import type { Allocator } from "../../columns/allocator.ts";
import type { Batch } from "../../columns/column.ts";
import { concatBatches, retainBatch } from "../../columns/copy.ts";
import { withScratch } from "../../columns/scratch.ts";
import { sliceBatch, takeBatch } from "../../columns/take.ts";
import { batchOf } from "../../columns/values.ts";
import type { Attribute } from "../../expressions/expr.ts";
import { type Chunk, countBytes, countRows, readChunk } from "../../memory/chunks.ts";
import { pick } from "../operators.ts";
import { scanPlanOf, specOf } from "../parts.ts";
import { positionsOf, type Stream, streamOf, through } from "../stream.ts";
import { cutIntoBands } from "./bands.ts";
import { buildIndex, type JoinIndex } from "./join-index.ts";
import type { MatchSpec } from "./matcher.ts";
import { existenceOperator, flaggedBuildScanner, markingOperator, pairingOperator } from "./probe.ts";
import { isExistence, type JoinShape, keepsUnmatched, otherSide, type SideName } from "./sides.ts";

/** A side whose keys are among its columns. */
export interface KeyedSide {
  readonly attributes: readonly Attribute[];
  readonly keys: readonly number[];
}

function inBands(all: Batch, [low, high]: readonly number[], memory: Allocator): [Batch, JoinIndex] {
  const { cuts, rows, bands } = cutIntoBands(all.columns[low], all.columns[high]);
  const index = buildIndex({ length: rows.length, columns: [bands] }, [], memory);
  return [retainBatch(takeBatch(all, rows), memory), { ...index, cuts }];
}

export class HeldSide {
  readonly keys: Batch;
  readonly bytes: number;
  private readonly batch: Batch;
  private readonly index: JoinIndex;
  private readonly nullSafe: readonly boolean[];

  constructor(
    private readonly shape: JoinShape,
    private readonly name: SideName,
    private readonly side: KeyedSide,
    chunks: readonly Chunk[],
    /** One that gives zeros. */
    private readonly memory: Allocator,
  ) {
    const rows = countRows(chunks);
    const types = side.attributes.map(({ type }) => type);
    const all = rows > 0 ? concatBatches(chunks.map(readChunk), memory) : batchOf(types, [types.map(() => null)]);
    this.keys = sliceBatch(pick(all, side.keys), 0, rows);
    this.nullSafe = shape.keys.map((key) => key.nullSafe);
    [this.batch, this.index] = shape.between
      ? withScratch(() => inBands(all, side.keys, memory))
      : [all, buildIndex(this.keys, this.nullSafe, memory)];
    const copies = this.batch.length / all.length;
    this.bytes = Math.ceil(countBytes(chunks) * copies) + this.index.heads.byteLength + this.index.next.byteLength;
  }

  join(probe: Stream, probeKeys: readonly number[]): Stream {
    const { shape, name, batch, side } = this;
    const { type, mark, outputIds, residual } = shape;
    const matching: MatchSpec = {
      probeInputs: probe.attributes,
      probeKeys,
      nullSafe: this.nullSafe,
      buildInputs: side.attributes,
      buildColumns: batch.columns,
      buildKeys: pick(batch, side.keys).columns,
      index: this.index,
      residual,
    };
    const keepProbe = positionsOf(probe.attributes, outputIds);
    const keepBuild = positionsOf(side.attributes, outputIds);
    const probeOutput = keepProbe.map((position) => probe.attributes[position]);
    if (isExistence(type) && name === "right") {
      return through(
        probe,
        specOf(existenceOperator, { ...matching, type, keepProbe }),
        mark ? [...probeOutput, mark] : probeOutput,
      );
    }

    const attributes = [...probeOutput, ...keepBuild.map((position) => side.attributes[position])];
    const keepsUnmatchedProbe = keepsUnmatched(shape, otherSide(name));
    const pairing = { ...matching, keepProbe, keepBuild, keepsUnmatchedProbe };
    if (type !== "semi" && !keepsUnmatched(shape, name))
      return through(probe, specOf(pairingOperator, pairing), attributes);

    const matchedBuild = this.memory.bytes(this.keys.length);
    const operator = isExistence(type)
      ? specOf(markingOperator, { ...matching, matchedBuild })
      : specOf(pairingOperator, { ...pairing, matchedBuild });
    const flagged = {
      probeTypes: probeOutput.map((each) => each.type),
      build: pick(batch, keepBuild),
      matchedBuild,
      matched: type === "semi",
    };
    const tail = streamOf(attributes, scanPlanOf(flaggedBuildScanner, flagged, 1), this.keys.length);
    return { attributes, feeds: [...through(probe, operator, attributes).feeds, ...tail.feeds] };
  }
}
