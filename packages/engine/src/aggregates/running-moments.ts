// Running means and central moments. Each step is Spark's, operation by operation, so that the last bits agree.
import { type Column, type FloatColumn, floatColumn, type Validity } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { bothValid, flatten, maskColumn } from "../columns/take.ts";
import type { Accumulator } from "../functions/definition.ts";
import { Totals } from "./totals.ts";

/** A group's result from its cells, which start at `at` with a count that is not 0. */
export type Statistic = (cells: Float64Array, at: number) => number | null;

/** The places of the cells after the count, for one variable and for two. */
export const [MEAN, M2, M3, M4] = [1, 2, 3, 4];
export const [MEAN_X, XX, MEAN_Y, YY, XY] = [1, 2, 3, 4, 5];

abstract class RunningMoments extends Totals implements Accumulator {
  constructor(
    stride: number,
    private readonly statistic: Statistic,
  ) {
    super(stride);
  }

  abstract add(groups: Int32Array, groupCount: number, args: readonly Column[]): void;

  /** Adds the rows behind the cells of `other` to those at `at`. Neither is empty. */
  protected abstract combine(at: number, other: Float64Array): void;

  override merge(groups: Int32Array, groupCount: number, state: readonly Column[]): void {
    this.reserve(groupCount);
    const columns = state.map((column) => (flatten(column) as FloatColumn).values);
    const other = scratch.float64(this.stride);
    for (let row = 0; row < groups.length; row++) {
      for (let cell = 0; cell < other.length; cell++) other[cell] = columns[cell][row];
      this.include(groups[row], other);
    }
  }

  override accumulate(continues: Uint8Array): void {
    const cells = this.reserve(continues.length);
    const { stride } = this;
    const own = scratch.float64(stride);
    for (let group = 1; group < continues.length; group++) {
      if (continues[group] === 0) continue;
      for (let cell = 0, at = group * stride; cell < stride; cell++, at++) {
        own[cell] = cells[at];
        cells[at] = cells[at - stride];
      }
      this.include(group, own);
    }
  }

  result(groupCount: number): Column {
    const cells = this.reserve(groupCount);
    const [values, validity] = [new Float64Array(groupCount), new Uint8Array(groupCount)];
    for (let group = 0; group < groupCount; group++) {
      const value = this.count(group) === 0 ? null : this.statistic(cells, group * this.stride);
      values[group] = value ?? 0;
      validity[group] = value === null ? 0 : 1;
    }
    return maskColumn(floatColumn(values), validity.includes(0) ? validity : null);
  }

  private include(group: number, other: Float64Array): void {
    if (other[0] === 0) return;
    const at = group * this.stride;
    if (this.cells[at] > 0) this.combine(at, other);
    else for (let cell = 0; cell < other.length; cell++) this.cells[at + cell] = other[cell];
  }
}

/** Of one variable, up to the second moment or the fourth. */
export class CentralMoments extends RunningMoments {
  constructor(
    private readonly order: 2 | 4,
    statistic: Statistic,
  ) {
    super(order + 1, statistic);
  }

  add(groups: Int32Array, groupCount: number, [column]: readonly Column[]): void {
    const { values, validity } = flatten(column) as FloatColumn;
    addValues(this.reserve(groupCount), this.stride, groups, values, validity);
  }

  protected combine(at: number, other: Float64Array): void {
    const { cells } = this;
    const n1 = cells[at];
    const n2 = other[0];
    const m2 = cells[at + M2];
    const delta = other[MEAN] - cells[at + MEAN];
    const step = delta / (n1 + n2);
    cells[at] = n1 + n2;
    cells[at + MEAN] += step * n2;
    cells[at + M2] = m2 + other[M2] + delta * step * n1 * n2;
    if (this.order === 2) return;
    const m3 = cells[at + M3];
    cells[at + M3] = m3 + other[M3] + step * step * delta * n1 * n2 * (n1 - n2) + 3 * step * (n1 * other[M2] - n2 * m2);
    cells[at + M4] =
      cells[at + M4] +
      other[M4] +
      step * step * step * delta * n1 * n2 * (n1 * n1 - n1 * n2 + n2 * n2) +
      6 * step * step * (n1 * n1 * other[M2] + n2 * n2 * m2) +
      4 * step * (n1 * other[M3] - n2 * m3);
  }
}

function addValues(
  cells: Float64Array,
  stride: number,
  groups: Int32Array,
  values: Float64Array,
  valid: Validity,
): void {
  for (let row = 0; row < groups.length; row++) {
    if (valid !== null && valid[row] === 0) continue;
    const at = groups[row] * stride;
    const delta = values[row] - cells[at + MEAN];
    const step = delta / ++cells[at];
    cells[at + MEAN] += step;
    cells[at + M2] += delta * (delta - step);
    if (stride <= M3) continue;
    const m2 = cells[at + M2];
    cells[at + M3] = cells[at + M3] - 3 * step * m2 + delta * (delta * delta - step * step);
    cells[at + M4] =
      cells[at + M4] -
      4 * step * cells[at + M3] -
      6 * (step * step) * m2 +
      delta * (delta * (delta * delta) - step * (step * step));
  }
}

/** Of two variables, over the rows that have both. */
export class Comoments extends RunningMoments {
  constructor(statistic: Statistic) {
    super(XY + 1, statistic);
  }

  add(groups: Int32Array, groupCount: number, args: readonly Column[]): void {
    const [x, y] = args.map((arg) => flatten(arg) as FloatColumn);
    addPairs(this.reserve(groupCount), groups, x.values, y.values, bothValid(x.validity, y.validity));
  }

  protected combine(at: number, other: Float64Array): void {
    const { cells } = this;
    const n1 = cells[at];
    const n2 = other[0];
    const dx = other[MEAN_X] - cells[at + MEAN_X];
    const dy = other[MEAN_Y] - cells[at + MEAN_Y];
    const stepX = dx / (n1 + n2);
    const stepY = dy / (n1 + n2);
    cells[at] = n1 + n2;
    cells[at + MEAN_X] += stepX * n2;
    cells[at + MEAN_Y] += stepY * n2;
    cells[at + XX] = cells[at + XX] + other[XX] + dx * stepX * n1 * n2;
    cells[at + YY] = cells[at + YY] + other[YY] + dy * stepY * n1 * n2;
    cells[at + XY] = cells[at + XY] + other[XY] + dx * stepY * n1 * n2;
  }
}

function addPairs(cells: Float64Array, groups: Int32Array, xs: Float64Array, ys: Float64Array, valid: Validity): void {
  for (let row = 0; row < groups.length; row++) {
    if (valid !== null && valid[row] === 0) continue;
    const at = groups[row] * (XY + 1);
    const count = ++cells[at];
    const dx = xs[row] - cells[at + MEAN_X];
    const dy = ys[row] - cells[at + MEAN_Y];
    cells[at + MEAN_X] += dx / count;
    cells[at + MEAN_Y] += dy / count;
    const newDy = ys[row] - cells[at + MEAN_Y];
    cells[at + XX] += dx * (xs[row] - cells[at + MEAN_X]);
    cells[at + YY] += dy * newDy;
    cells[at + XY] += dx * newDy;
  }
}
