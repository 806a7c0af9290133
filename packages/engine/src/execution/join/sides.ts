import { allOf, conjunctsOf, type Expr } from "../../expressions/expr.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { isVolatile } from "../../kernels/analysis.ts";
import { type Join, outputOf, type Plan } from "../../plan/plan.ts";
import type { Between } from "./bands.ts";

export type SideName = "left" | "right";

/** What running a join needs of its plan node, as plain data. */
export interface JoinShape extends Condition, Pick<Join, "type" | "mark"> {
  readonly outputIds: ReadonlySet<number>;
  /** In place of keys. The held side's are then its bounds, and the other side's is its point. */
  readonly between?: Between;
}

interface KeyPair extends Record<SideName, Expr> {
  readonly nullSafe: boolean;
}

/** A join's condition, as equalities between the sides and the rest. */
interface Condition {
  readonly keys: readonly KeyPair[];
  readonly residual?: Expr;
}

export function otherSide(side: SideName): SideName {
  return side === "left" ? "right" : "left";
}

export function isExistence(type: Join["type"]): type is "semi" | "anti" | "mark" {
  return type === "semi" || type === "anti" || type === "mark";
}

export function keepsUnmatched({ type }: JoinShape, side: SideName): boolean {
  return type === "full" || type === side || (side === "left" && (type === "anti" || type === "mark"));
}

/** Holding the left of a semi or anti join marks whole chains of equal keys, so nothing else may decide a match. */
export function canHoldLeft({ type, residual }: JoinShape): boolean {
  return type !== "mark" && !(isExistence(type) && residual);
}

export function splitCondition({ condition, left, right }: Join): Condition {
  const readsOnly = (side: Plan): ((expr: Expr) => boolean) => {
    const ids = new Set(outputOf(side).map(({ id }) => id));
    return (expr) => {
      const read = [...columnIdsOf([expr])];
      return read.length > 0 && read.every((id) => ids.has(id));
    };
  };
  const [isOfLeft, isOfRight] = [readsOnly(left), readsOnly(right)];
  const keys: KeyPair[] = [];
  const rest = conjunctsOf(condition).filter((part) => {
    if (part.kind !== "call" || (part.name !== "=" && part.name !== "<=>") || isVolatile(part)) return true;
    const [a, b] = isOfLeft(part.args[0]) ? part.args : part.args.toReversed();
    if (!isOfLeft(a) || !isOfRight(b)) return true;
    keys.push({ left: a, right: b, nullSafe: part.name === "<=>" });
    return false;
  });
  return { keys, residual: rest.length > 0 ? allOf(rest) : undefined };
}
