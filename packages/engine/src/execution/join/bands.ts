// A join on `point BETWEEN low AND high` has no equal keys, so it is given one: the line is cut into bands, a held
// row stands once in each band that it touches, and a point meets only its own band's. The condition still decides.
import { alwaysCasts } from "../../coercion/castable.ts";
import { type Column, integerColumn, layoutOf } from "../../columns/column.ts";
import { scratch } from "../../columns/scratch.ts";
import { conjunctsOf, type Expr } from "../../expressions/expr.ts";
import { expressionNumbering } from "../../kernels/analysis.ts";
import { BOOLEAN } from "../../types/data-type.ts";
import { prefixesOf } from "../sort/ranges.ts";

const MOST_BANDS = 1 << 16;
const COPIES_OF_EACH_ROW = 3;
const SPARE_COPIES = 1 << 16;
const ASCENDING = { type: BOOLEAN, descending: false, nullsFirst: true };

export interface Between {
  readonly point: Expr;
  readonly low: Expr;
  readonly high: Expr;
}

/** Only among the comparisons that open the condition and cannot fail, so that the pairs left out hide no error. */
export function findBetween(condition: Expr, heldIds: ReadonlySet<number>): Between | undefined {
  const pairs: { less: Expr; more: Expr }[] = [];
  for (const part of conjunctsOf(condition)) {
    if (part.kind !== "call" || !/^[<>]=?$/.test(part.name) || !part.args.every((arg) => columnOf(arg))) break;
    const [less, more] = part.name[0] === "<" ? part.args : part.args.toReversed();
    if (hasOrderedPrefix(less)) pairs.push({ less, more });
  }
  const isHeld = (expr: Expr): boolean => heldIds.has(columnOf(expr)?.id as number);
  const numberOf = expressionNumbering();
  for (const { less: low, more: point } of pairs) {
    const upper = pairs.find(({ less, more }) => numberOf(less) === numberOf(point) && isHeld(more));
    if (upper && isHeld(low) && !isHeld(point)) return { point, low, high: upper.more };
  }
  return undefined;
}

function columnOf(expr: Expr): { readonly id: number } | undefined {
  if (expr.kind === "column") return expr;
  const isSafeCast = expr.kind === "call" && expr.name === "cast" && alwaysCasts(expr.args[0].type, expr.type);
  return isSafeCast ? columnOf(expr.args[0]) : undefined;
}

function hasOrderedPrefix({ type }: Expr): boolean {
  return type.kind === "string" ? !type.collation : ["integer", "float"].includes(layoutOf(type));
}

interface Bands {
  /** Where each band but the first begins. */
  readonly cuts: Float64Array;
  /** The held rows, in order, each as often as it has bands. */
  readonly rows: Int32Array;
  readonly bands: Column;
}

/** As many bands as keep the copies few. The result is in scratch memory, but for the cuts. */
export function cutIntoBands(low: Column, high: Column): Bands {
  const lows = prefixesOf(low, ASCENDING).slice().sort();
  for (let step = Math.ceil(lows.length / MOST_BANDS); ; step *= 2) {
    const cuts = lows.filter((_, at) => at % step === step - 1);
    const [firsts, lasts] = [bandsOf(cuts, low), bandsOf(cuts, high)];
    const countOf = (row: number): number =>
      low.validity?.[row] === 0 || high.validity?.[row] === 0 ? 1 : Math.max(1, lasts[row] - firsts[row] + 1);
    const total = firsts.reduce((sum, _, row) => sum + countOf(row), 0);
    if (total > lows.length * COPIES_OF_EACH_ROW + SPARE_COPIES) continue;
    const [rows, bands] = [scratch.int32(total), scratch.int32(total)];
    for (let row = 0, at = 0; row < lows.length; row++) {
      for (let copy = 0, count = countOf(row); copy < count; copy++, at++) {
        rows[at] = row;
        bands[at] = firsts[row] + copy;
      }
    }
    return { cuts, rows, bands: integerColumn(1, bands) };
  }
}

/** For each value, how many cuts are at or below it. */
export function bandsOf(cuts: Float64Array, values: Column): Int32Array {
  const points = prefixesOf(values, ASCENDING);
  const bands = scratch.int32(points.length).fill(0);
  // A binary search of all the rows side by side, so that none waits for a branch.
  for (let step = 1 << (31 - Math.clz32(cuts.length | 1)); step > 0 && cuts.length > 0; step >>= 1) {
    for (let row = 0; row < bands.length; row++) {
      const next = Math.min(bands[row] + step, cuts.length);
      bands[row] += Math.imul(next - bands[row], Number(cuts[next - 1] <= points[row]));
    }
  }
  return bands;
}
