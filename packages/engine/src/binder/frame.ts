import { type Attribute, columnRef, type Expr, newAttribute } from "../expressions/expr.ts";
import { columnIdsOf } from "../expressions/traverse.ts";
import { named, passThrough, project } from "../plan/build.ts";
import { type NamedExpr, outputOf, type Plan } from "../plan/plan.ts";
import type { Frame, FrameColumn } from "../sql/relation.ts";
import { refuseAggregates } from "./errors.ts";
import type { Environment, Scope } from "./scope.ts";

export function frameColumn(attribute: Attribute, qualifier: readonly string[] = []): FrameColumn {
  return { name: attribute.name, qualifier, attribute };
}

export function frameOf(plan: Plan): Frame {
  return { plan, columns: outputOf(plan).map((attribute) => frameColumn(attribute)) };
}

export function visibleColumns({ columns }: Pick<Frame, "columns">): FrameColumn[] {
  return columns.filter((column) => !column.hidden);
}

export function refOf({ attribute }: FrameColumn): Expr {
  return columnRef(attribute);
}

/** The plan of exactly the frame's visible columns, under their names. */
export function planOf(frame: Frame): Plan {
  return project(
    frame.plan,
    visibleColumns(frame).map((column) => named(column.name, refOf(column))),
  );
}

/** The same columns under new ids, hidden ones too, and nothing else. */
export function renewed(frame: Frame): Frame {
  const columns = frame.columns.map((column) => ({
    ...column,
    attribute: newAttribute({ ...column.attribute, name: column.name }),
  }));
  const projected = columns.map(({ attribute }, index) => ({ attribute, expr: refOf(frame.columns[index]) }));
  return { plan: project(frame.plan, projected), columns };
}

/** Adds columns to a plan. Each may read those before it. */
export function extend(plan: Plan, added: readonly NamedExpr[]): Plan {
  let result = plan;
  let layer: NamedExpr[] = [];
  const layerIds = new Set<number>();
  const flush = (): void => {
    if (layer.length > 0) result = project(result, passedOn(result).concat(layer));
    layer = [];
    layerIds.clear();
  };
  for (const column of added) {
    if ([...columnIdsOf([column.expr])].some((id) => layerIds.has(id))) flush();
    layer.push(column);
    layerIds.add(column.attribute.id);
  }
  flush();
  return result;
}

/** Shares the entries of the projection below, or a thousand steps would make half a million of them. */
function passedOn(plan: Plan): NamedExpr[] {
  if (plan.kind !== "project") return outputOf(plan).map(passThrough);
  return plan.columns.map((column) =>
    column.expr.kind === "column" && column.expr.id === column.attribute.id ? column : passThrough(column.attribute),
  );
}

/** A projection of a frame: what it leaves out stays within reach of a filter or a sort. */
export function reshaped(frame: Frame, columns: readonly FrameColumn[], plan: Plan = frame.plan): Frame {
  const kept = new Set(columns);
  const dropped = visibleColumns(frame).filter((column) => !kept.has(column));
  return { plan, columns, earlier: dropped.length > 0 ? [dropped, ...(frame.earlier ?? [])] : frame.earlier };
}

export function scopeOf(
  environment: Environment,
  tiers: Scope["tiers"],
  aggregate: Scope["aggregate"] = refuseAggregates("this place"),
): Scope {
  return { environment, tiers, variables: [], aggregate };
}
