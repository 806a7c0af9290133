import { columnRef, type Expr } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { type Chunk, countBytes } from "../../memory/chunks.ts";
import { pushJoinKeys } from "../../optimizer/push-join-keys.ts";
import { named } from "../../plan/build.ts";
import { type Join, outputOf, type Plan } from "../../plan/plan.ts";
import { specOf } from "../parts.ts";
import { hashingSink } from "../store/sinks.ts";
import { storeAll, streamOfChunks } from "../store/streams.ts";
import { arranged, computing, type LateFeed, type Planner, type Stream } from "../stream.ts";
import { HeldSide, type JoinShape, type KeyedSide } from "./held-side.ts";
import { keyPredicates } from "./key-predicates.ts";
import { canHoldLeft, keepsUnmatched, otherSide, type SideName, splitCondition } from "./sides.ts";

// Below this, the right side is held whatever the left's size, which keeps the left's order as Spark's broadcast does.
const ALWAYS_HELD_ROWS = 1 << 16;
// A side is held whole up to this share of the budget, and while none of its columns can pass 2 GiB.
const HELD_SHARE = 1 / 4;
const MAX_HELD_BYTES = 2 ** 31;
const MAX_PARTITIONS = 1024;

type KeyedStream = Stream & KeyedSide;

export async function planJoin(join: Join, planner: Planner, wanted?: ReadonlySet<number>): Promise<Stream> {
  const outputIds = new Set(outputOf(join).flatMap(({ id }) => (!wanted || wanted.has(id) ? [id] : [])));
  const shape: JoinShape = { join, outputIds, ...splitCondition(join) };
  const { keys } = shape;
  requireBinaryCollation(
    keys.map(({ left }) => left.type),
    "Joining",
  );
  const heldName = chooseHeld(shape, planner);
  const probeName = otherSide(heldName);

  const build = await keyedStream(join[heldName], heldName, shape, planner);
  const chunks = await storeAll(build, planner);
  const mostBytes = Math.min(MAX_HELD_BYTES, planner.budget.limitBytes * HELD_SHARE);
  if (countBytes(chunks) > mostBytes && keys.length > 0) {
    const count = Math.min(MAX_PARTITIONS, 2 ** Math.ceil(Math.log2((4 * countBytes(chunks)) / mostBytes)));
    const held = await partitioned({ ...build, ...streamOfChunks(build.attributes, chunks) }, count, planner);
    planner.release(chunks);
    const probe = await partitioned(await keyedStream(join[probeName], probeName, shape, planner), count, planner);
    return joinPartitions(shape, heldName === "left" ? { left: held, right: probe } : { left: probe, right: held });
  }

  const held = new HeldSide(shape, heldName, build, chunks);
  planner.release(chunks);
  planner.hold(held.bytes);
  let probePlan = join[probeName];
  for (const [at, key] of keys.entries()) {
    if (key.nullSafe || keepsUnmatched(join, probeName)) continue;
    const predicates = keyPredicates(key.left.type, held.keys.columns[at], planner.estimateRows(probePlan));
    probePlan = pushJoinKeys(probePlan, key[probeName], predicates);
  }
  const probe = await keyedStream(probePlan, probeName, shape, planner);
  return held.join(probe, probe.keys);
}

function chooseHeld(shape: JoinShape, planner: Planner): SideName {
  const { left, right, build } = shape.join;
  if (!canHoldLeft(shape.join, shape)) return "right";
  return (
    build ?? (planner.estimateRows(right) > Math.max(ALWAYS_HELD_ROWS, planner.estimateRows(left)) ? "left" : "right")
  );
}

/** The columns of a side that the join needs, with a column for each key. */
async function keyedStream(
  plan: Plan,
  name: SideName,
  { keys, residual, outputIds }: JoinShape,
  planner: Planner,
): Promise<KeyedStream> {
  const needed = columnIdsOf(residual ? [residual] : [], new Set(outputIds));
  const attributes = outputOf(plan).filter(({ id }) => needed.has(id));
  const exprs: Expr[] = attributes.map(columnRef);
  const positions = keys.map(({ [name]: key }) => {
    const position = attributes.findIndex(({ id }) => key.kind === "column" && key.id === id);
    if (position >= 0) return position;
    exprs.push(key);
    return attributes.push(named("key", key).attribute) - 1;
  });
  return { ...computing(await planner.stream(plan, columnIdsOf(exprs)), exprs, attributes), keys: positions };
}

interface Partitioned extends KeyedSide {
  readonly partitions: readonly Chunk[][];
}

async function partitioned(side: KeyedStream, count: number, planner: Planner): Promise<Partitioned> {
  const { chunks } = await planner.drain(side, specOf(hashingSink, { keys: side.keys, count }));
  const partitions = Array.from({ length: count }, (): Chunk[] => []);
  for (const chunk of chunks) partitions[chunk.partition].push(chunk);
  return { ...side, partitions };
}

/** One partition at a time, each holding whichever side is smaller there, so a skewed key on one side does no harm. */
function joinPartitions(shape: JoinShape, sides: Record<SideName, Partitioned>): Stream {
  const attributes = outputOf(shape.join).filter(({ id }) => shape.outputIds.has(id));
  const feeds = sides.left.partitions.map(
    (left, partition): LateFeed => ({
      operators: [],
      open() {
        const isLeftSmaller = countBytes(left) < countBytes(sides.right.partitions[partition]);
        const name = isLeftSmaller && canHoldLeft(shape.join, shape) ? "left" : "right";
        const probe = sides[otherSide(name)];
        const held = new HeldSide(shape, name, sides[name], sides[name].partitions[partition]);
        return arranged(
          held.join(streamOfChunks(probe.attributes, probe.partitions[partition]), probe.keys),
          attributes,
        );
      },
    }),
  );
  return { attributes, feeds };
}
