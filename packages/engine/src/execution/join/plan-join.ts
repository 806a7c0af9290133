import { sharedHeap } from "../../columns/allocator.ts";
import { concatBatches } from "../../columns/copy.ts";
import { sliceBatch } from "../../columns/take.ts";
import { batchOf } from "../../columns/values.ts";
import { allOf, columnRef, conjunctsOf, type Expr } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { isVolatile } from "../../kernels/analysis.ts";
import { requireBinaryCollation } from "../../keys/key-table.ts";
import { countRows, readChunk } from "../../memory/chunks.ts";
import { type Join, outputOf, type Plan } from "../../plan/plan.ts";
import { pick } from "../operators.ts";
import { scanPlanOf, specOf } from "../parts.ts";
import { storeAll } from "../store/streams.ts";
import { computing, distinctExprs, type Planner, positionsOf, type Stream, streamOf, through } from "../stream.ts";
import { buildIndex } from "./join-index.ts";
import type { MatchSpec } from "./matcher.ts";
import { existenceOperator, pairingOperator, unmatchedBuildScanner } from "./probe.ts";

// Below this, the right side is held whatever the left's size, which keeps the left's order as Spark's broadcast does.
const ALWAYS_BUILT_ROWS = 1 << 16;

interface KeyPair {
  readonly probe: Expr;
  readonly build: Expr;
  readonly nullSafe: boolean;
}

export async function planJoin(plan: Join, planner: Planner, wanted?: ReadonlySet<number>): Promise<Stream> {
  const { type } = plan;
  const buildsLeft = choosesLeft(plan, planner);
  const [probePlan, buildPlan] = buildsLeft ? [plan.right, plan.left] : [plan.left, plan.right];
  const { keys, residual } = splitCondition(plan.condition, probePlan, buildPlan);
  requireBinaryCollation(
    keys.map(({ probe }) => probe.type),
    "Joining",
  );
  const outputIds = wanted ?? new Set(outputOf(plan).map(({ id }) => id));
  const needed = columnIdsOf(residual ? [residual] : [], new Set(outputIds));

  const buildInputs = outputOf(buildPlan).filter(({ id }) => needed.has(id));
  const { exprs, positionOf } = distinctExprs();
  const columnPositions = buildInputs.map(columnRef).map(positionOf);
  const keyPositions = keys.map(({ build }) => positionOf(build));
  const chunks = await storeAll(computing(await planner.stream(buildPlan, columnIdsOf(exprs)), exprs), planner);
  const rows = countRows(chunks);
  const held =
    rows > 0
      ? concatBatches(chunks.map(readChunk), sharedHeap)
      : batchOf(
          exprs.map((expr) => expr.type),
          [exprs.map(() => null)],
        );
  planner.release(chunks);
  const nullSafe = keys.map((key) => key.nullSafe);
  const index = buildIndex(sliceBatch(pick(held, keyPositions), 0, rows), nullSafe);
  planner.hold(chunks.reduce((sum, chunk) => sum + chunk.size, index.heads.byteLength + index.next.byteLength));

  const probeKeys = keys.map(({ probe }) => probe);
  const probe = await planner.stream(probePlan, columnIdsOf(probeKeys, new Set(needed)));
  const build = pick(held, columnPositions);
  const matching: MatchSpec = {
    probeInputs: probe.attributes,
    probeKeys,
    nullSafe,
    buildInputs,
    buildColumns: build.columns,
    buildKeys: pick(held, keyPositions).columns,
    index,
    residual,
  };
  const keepProbe = positionsOf(probe.attributes, outputIds);
  const probeOutput = keepProbe.map((position) => probe.attributes[position]);
  if (type === "semi" || type === "anti" || type === "mark") {
    const operator = specOf(existenceOperator, { ...matching, type, keepProbe });
    return through(probe, operator, plan.mark ? [...probeOutput, plan.mark] : probeOutput);
  }

  const keepBuild = positionsOf(buildInputs, outputIds);
  const attributes = [...probeOutput, ...keepBuild.map((position) => buildInputs[position])];
  const keepsUnmatchedProbe = type === "full" || type === (buildsLeft ? "right" : "left");
  const matchedBuild = type === "full" || type === (buildsLeft ? "left" : "right") ? sharedHeap.bytes(rows) : undefined;
  const pairing = specOf(pairingOperator, { ...matching, keepProbe, keepBuild, keepsUnmatchedProbe, matchedBuild });
  const paired = through(probe, pairing, attributes);
  if (!matchedBuild) return paired;
  const probeTypes = probeOutput.map((attribute) => attribute.type);
  const unmatched = scanPlanOf(unmatchedBuildScanner, { probeTypes, build: pick(build, keepBuild), matchedBuild }, 1);
  return { attributes, feeds: [...paired.feeds, ...streamOf(attributes, unmatched, rows).feeds] };
}

function choosesLeft({ type, build, left, right }: Join, planner: Planner): boolean {
  if (type === "semi" || type === "anti" || type === "mark") return false;
  if (build) return build === "left";
  return planner.estimateRows(right) > Math.max(ALWAYS_BUILT_ROWS, planner.estimateRows(left));
}

function splitCondition(condition: Expr, probe: Plan, build: Plan): { keys: KeyPair[]; residual?: Expr } {
  const readsOnly = (side: Plan): ((expr: Expr) => boolean) => {
    const ids = new Set(outputOf(side).map(({ id }) => id));
    return (expr) => {
      const read = [...columnIdsOf([expr])];
      return read.length > 0 && read.every((id) => ids.has(id));
    };
  };
  const [isOfProbe, isOfBuild] = [readsOnly(probe), readsOnly(build)];
  const keys: KeyPair[] = [];
  const rest = conjunctsOf(condition).filter((part) => {
    if (part.kind !== "call" || (part.name !== "=" && part.name !== "<=>") || isVolatile(part)) return true;
    const [a, b] = isOfProbe(part.args[0]) ? part.args : part.args.toReversed();
    if (!isOfProbe(a) || !isOfBuild(b)) return true;
    keys.push({ probe: a, build: b, nullSafe: part.name === "<=>" });
    return false;
  });
  return { keys, residual: rest.length > 0 ? allOf(rest) : undefined };
}
