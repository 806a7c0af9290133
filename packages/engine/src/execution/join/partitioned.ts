// A join of two large sides: both are dealt out by hash, and each thread joins whole partitions in its own cache.
import { heap } from "../../columns/allocator.ts";
import type { Attribute } from "../../expressions/expr.ts";
import { type Chunk, countBytes } from "../../memory/chunks.ts";
import type { ScannerKind } from "../parts.ts";
import { streamOfChunks } from "../store/streams.ts";
import { arranged, type ScanFeed } from "../stream.ts";
import { HeldSide, type KeyedSide } from "./held-side.ts";
import { canHoldLeft, type JoinShape, otherSide, type SideName } from "./sides.ts";

export interface PartitionedSide extends KeyedSide {
  readonly partitions: readonly (readonly Chunk[])[];
}

interface PartitionedJoin extends Record<SideName, PartitionedSide> {
  readonly shape: JoinShape;
  readonly attributes: readonly Attribute[];
}

/** Each partition holds whichever side is smaller there, so a skewed key on one side does no harm. */
export const partitionedJoinScanner: ScannerKind<PartitionedJoin> = {
  name: "join_partitions",
  open: (sides, { runFeed }) => ({
    *read(partition) {
      const { shape, left, right } = sides;
      const isLeftSmaller = countBytes(left.partitions[partition]) < countBytes(right.partitions[partition]);
      const name = isLeftSmaller && canHoldLeft(shape) ? "left" : "right";
      const probe = sides[otherSide(name)];
      const held = new HeldSide(shape, name, sides[name], sides[name].partitions[partition], heap);
      const joined = held.join(streamOfChunks(probe.attributes, probe.partitions[partition]), probe.keys);
      for (const feed of arranged(joined, sides.attributes).feeds) yield* runFeed(feed as ScanFeed);
    },
  }),
};
