import { sharedHeap } from "../../columns/allocator.ts";
import { BATCH_ROWS, type IntegerColumn, layoutOf } from "../../columns/column.ts";
import { flatten } from "../../columns/take.ts";
import { columnRef, type Expr } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { type Chunk, countBytes, countRows, readChunk } from "../../memory/chunks.ts";
import { pushJoinKeys } from "../../optimizer/push-join-keys.ts";
import { named } from "../../plan/build.ts";
import { type Join, outputOf, type Plan } from "../../plan/plan.ts";
import { scanPlanOf, specOf } from "../parts.ts";
import { hashingSink, partitionCountFor } from "../store/sinks.ts";
import { storeAll, streamOfChunks } from "../store/streams.ts";
import { computing, type Planner, positionsOf, type Stream, streamOf } from "../stream.ts";
import { type Between, findBetween } from "./bands.ts";
import { HeldSide, type KeyedSide } from "./held-side.ts";
import { denseRange } from "./join-index.ts";
import { keyPredicates } from "./key-predicates.ts";
import { type PartitionedSide, partitionedJoinScanner } from "./partitioned.ts";
import { canHoldLeft, type JoinShape, keepsUnmatched, otherSide, type SideName, splitCondition } from "./sides.ts";

// Below this, the right side is held whatever the left's size, which keeps the left's order as Spark's broadcast does.
const ALWAYS_HELD_ROWS = 1 << 16;
const PAIRS_BETWEEN_BREAKS = 1 << 22;
// Past this, a hash table of the whole side misses the cache so often that dealing both sides out costs less.
const MOST_HASHED_ROWS = 1 << 20;
// A side is held whole up to this share of the budget, and while none of its columns can pass 2 GiB.
const HELD_SHARE = 1 / 4;
const MAX_HELD_BYTES = 2 ** 31;

type KeyedStream = Stream & KeyedSide;

export async function planJoin(join: Join, planner: Planner, wanted?: ReadonlySet<number>): Promise<Stream> {
  const outputIds = new Set(outputOf(join).flatMap(({ id }) => (!wanted || wanted.has(id) ? [id] : [])));
  const plain: JoinShape = { type: join.type, mark: join.mark, outputIds, ...splitCondition(join) };
  const heldName = chooseHeld(join, plain, planner);
  const shape = { ...plain, between: betweenOf(plain, heldName, join[heldName]) };
  const { keys } = shape;
  requireBinaryCollation(
    keys.map(({ left }) => left.type),
    "Joining",
  );
  const probeName = otherSide(heldName);
  const build = await keyedStream(join[heldName], heldName, shape, planner);

  const inPartitions = async (stream: Stream, rows: number, stored?: readonly Chunk[]): Promise<Stream> => {
    const count = Math.max(2, partitionCountFor(rows, planner.budget, stored && countBytes(stored)));
    const held = await partitioned({ ...build, ...stream }, count, planner);
    if (stored) planner.release(stored);
    const probe = await partitioned(await keyedStream(join[probeName], probeName, shape, planner), count, planner);
    const attributes = outputOf(join).filter(({ id }) => outputIds.has(id));
    const [left, right] = heldName === "left" ? [held, probe] : [probe, held];
    return streamOf(
      attributes,
      scanPlanOf(partitionedJoinScanner, { shape, attributes, left, right }, count),
      planner.estimateRows(join),
    );
  };
  const mayBeDense = keys.length === 1 && layoutOf(keys[0].left.type) === "integer";
  const mayPartition = keys.length > 0 && !join.build;
  // Only a table as it is has a size that is sure enough to go by before its rows are seen.
  const expected = isWholeTable(join[heldName]) ? planner.estimateRows(join[heldName]) : 0;
  if (mayPartition && !mayBeDense && expected > MOST_HASHED_ROWS) return inPartitions(build, expected);

  const chunks = await storeAll(build, planner);
  const isDense = (): boolean =>
    mayBeDense &&
    !!denseRange(chunks.map((chunk) => flatten(readChunk(chunk).columns[build.keys[0]]) as IntegerColumn));
  const isTooLarge =
    keys.length > 0 && countBytes(chunks) > Math.min(MAX_HELD_BYTES, planner.budget.limitBytes * HELD_SHARE);
  if (isTooLarge || (mayPartition && countRows(chunks) > MOST_HASHED_ROWS && !isDense())) {
    return inPartitions(streamOfChunks(build.attributes, chunks), countRows(chunks), chunks);
  }

  const held = new HeldSide(shape, heldName, build, chunks, sharedHeap);
  planner.release(chunks);
  planner.hold(held.bytes);
  let probePlan = join[probeName];
  for (const [at, key] of keys.entries()) {
    if (key.nullSafe || keepsUnmatched(shape, probeName)) continue;
    const predicates = keyPredicates(key.left.type, held.keys.columns[at], planner.estimateRows(probePlan));
    probePlan = pushJoinKeys(probePlan, key[probeName], predicates);
  }
  const probe = await keyedStream(probePlan, probeName, shape, planner);
  // Without keys, each row meets every held row.
  const batchRows = Math.ceil(PAIRS_BETWEEN_BREAKS / countRows(chunks));
  if (keys.length > 0 || shape.between || batchRows >= BATCH_ROWS) return held.join(probe, probe.keys);
  return held.join({ ...probe, feeds: probe.feeds.map((feed) => ({ ...feed, batchRows })) }, probe.keys);
}

function chooseHeld({ left, right, build }: Join, shape: JoinShape, planner: Planner): SideName {
  if (!canHoldLeft(shape)) return "right";
  return (
    build ?? (planner.estimateRows(right) > Math.max(ALWAYS_HELD_ROWS, planner.estimateRows(left)) ? "left" : "right")
  );
}

/** Held rows are copied into bands, so it is not for a join that asks which of them matched. */
function betweenOf(shape: JoinShape, heldName: SideName, held: Plan): Between | undefined {
  if (shape.keys.length > 0 || !shape.residual || keepsUnmatched(shape, heldName)) return undefined;
  return findBetween(shape.residual, new Set(outputOf(held).map(({ id }) => id)));
}

function isWholeTable(plan: Plan): boolean {
  return plan.kind === "scan" || (plan.kind === "project" && isWholeTable(plan.input));
}

/** The columns of a side that the join needs, with a column for each key. */
async function keyedStream(
  plan: Plan,
  name: SideName,
  { keys, between, residual, outputIds }: JoinShape,
  planner: Planner,
): Promise<KeyedStream> {
  const needed = columnIdsOf(residual ? [residual] : [], new Set(outputIds));
  const attributes = outputOf(plan).filter(({ id }) => needed.has(id));
  const exprs: Expr[] = attributes.map(columnRef);
  const ownBounds = between && positionsOf(attributes, columnIdsOf([between.low])).length > 0;
  const keyExprs = between ? (ownBounds ? [between.low, between.high] : [between.point]) : keys.map((key) => key[name]);
  const positions = keyExprs.map((key) => {
    const position = attributes.findIndex(({ id }) => key.kind === "column" && key.id === id);
    if (position >= 0) return position;
    exprs.push(key);
    return attributes.push(named("key", key).attribute) - 1;
  });
  return { ...computing(await planner.stream(plan, columnIdsOf(exprs)), exprs, attributes), keys: positions };
}

async function partitioned(
  { attributes, keys, feeds }: KeyedStream,
  count: number,
  planner: Planner,
): Promise<PartitionedSide> {
  const { chunks } = await planner.drain({ attributes, feeds }, specOf(hashingSink, { keys, count }));
  const partitions = Array.from({ length: count }, (): Chunk[] => []);
  for (const chunk of chunks) partitions[chunk.partition].push(chunk);
  return { attributes, keys, partitions };
}
