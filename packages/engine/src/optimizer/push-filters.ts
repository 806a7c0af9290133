import { allOf, columnRef, conjunctsOf, type Expr } from "../expressions/expr.ts";
import { columnIdsOf, replaceColumns } from "../expressions/traverse.ts";
import { definitionOf, isVolatile } from "../kernels/analysis.ts";
import { type Join, type JoinType, mapInputs, outputOf, type Plan } from "../plan/plan.ts";
import { inliner } from "./inline.ts";
import { filtered, isMeter, meterCondition } from "./meter-conditions.ts";
import { scanPredicatesOf } from "./scan-predicates.ts";

const METERS_PASS = new Set<Plan["kind"]>(["scan", "filter", "sort", "repartition", "project", "meter"]);

/** Moves each condition as near to the scans as it can go. `conditions` apply to the plan's output, in order. */
export function pushFilters(plan: Plan, conditions: readonly Expr[] = []): Plan {
  if (!METERS_PASS.has(plan.kind) && conditions.some(isMeter)) return pushPastMeters(plan, conditions);
  const stopHere = (): Plan =>
    filtered(
      mapInputs(plan, (input) => pushFilters(input)),
      conditions,
    );
  switch (plan.kind) {
    case "scan": {
      const predicates = scanPredicatesOf(
        conditions.filter((part) => !isMeter(part)),
        plan,
      );
      return filtered({ ...plan, predicates: [...plan.predicates, ...predicates] }, conditions);
    }
    case "meter": {
      const own = meterCondition(plan.meter, plan.isNarrowed);
      return pushFilters(plan.input, plan.meter.role === "entry" ? [...conditions, own] : [own, ...conditions]);
    }
    case "filter":
      return isVolatile(plan.condition)
        ? stopHere()
        : pushFilters(plan.input, [...conjunctsOf(plan.condition), ...conditions]);
    case "sort":
    case "repartition":
      return { ...plan, input: pushFilters(plan.input, conditions) };
    case "project": {
      if (conditions.length === 0 || plan.columns.some(({ expr }) => isVolatile(expr))) return stopHere();
      const inline = inliner(plan.columns);
      const inlined = conditions.map((part) => (isMeter(part) ? part : inline(part)));
      // A condition may guard those after it, so none overtakes one that stays.
      const moved = inlined.includes(undefined) ? inlined.indexOf(undefined) : inlined.length;
      return filtered(
        { ...plan, input: pushFilters(plan.input, inlined.slice(0, moved) as Expr[]) },
        conditions.slice(moved),
      );
    }
    case "aggregate": {
      if (plan.keys.length === 0 || plan.keys.some(({ expr }) => isVolatile(expr))) return stopHere();
      const keys = new Map(plan.keys.map(({ attribute, expr }) => [attribute.id, expr]));
      const [onKeys, rest] = split(conditions, keys);
      return filtered(
        {
          ...plan,
          input: pushFilters(
            plan.input,
            onKeys.map((part) => replaceColumns(part, keys)),
          ),
        },
        rest,
      );
    }
    case "explode": {
      if (isVolatile(plan.list)) return stopHere();
      const [onInput, rest] = split(conditions, idsOf(plan.input));
      return filtered({ ...plan, input: pushFilters(plan.input, onInput) }, rest);
    }
    case "window": {
      const keys = new Set(plan.partitionBy.flatMap((key) => (key.kind === "column" ? [key.id] : [])));
      const [onKeys, rest] = split(conditions, keys);
      return filtered({ ...plan, input: pushFilters(plan.input, onKeys) }, rest);
    }
    case "union":
      return mapInputs(plan, (input) => {
        const own = outputOf(input);
        const renames = new Map(plan.output.map(({ id }, position) => [id, columnRef(own[position])]));
        return pushFilters(
          input,
          conditions.map((part) => replaceColumns(part, renames)),
        );
      });
    case "join":
      return isVolatile(plan.condition) ? stopHere() : pushIntoJoin(plan, conditions);
    default:
      return stopHere();
  }
}

/** The node changes the number of rows, so the meters stay above it while the filters go on as they would alone. */
function pushPastMeters(plan: Plan, conditions: readonly Expr[]): Plan {
  if (plan.kind === "window" && isMeter(conditions[0]))
    return pushFilters({ ...plan, input: filtered(plan.input, [conditions[0]]) }, conditions.slice(1));
  const pushed = pushFilters(
    plan,
    conditions.filter((part) => !isMeter(part)),
  );
  const stayed = new Set(pushed.kind === "filter" ? conjunctsOf(pushed.condition) : []);
  const stays = (part: Expr): boolean => isMeter(part) || conjunctsOf(part).every((each) => stayed.has(each));
  const lastMoved = conditions.findLastIndex((part) => !stays(part));
  const marked = conditions.map((part, at) =>
    isMeter(part) && at < lastMoved ? meterCondition(part.meter, true) : part,
  );
  return filtered(pushed.kind === "filter" ? pushed.input : pushed, marked.filter(stays));
}

function pushIntoJoin(join: Join, above: readonly Expr[]): Plan {
  const [leftIds, rightIds] = [idsOf(join.left), idsOf(join.right)];
  const type = narrowed(join.type, above, leftIds, rightIds);
  const toLeft: Expr[] = [];
  const toRight: Expr[] = [];
  const deal = (conditions: readonly Expr[], left: boolean, right: boolean): Expr[] =>
    conditions.filter((part) => {
      const side = left && readsOnly(part, leftIds) ? toLeft : right && readsOnly(part, rightIds) ? toRight : undefined;
      side?.push(part);
      return !side;
    });
  // A side whose unmatched rows are kept cannot be filtered by the join's condition; one that is padded with
  // nulls cannot be filtered by a condition above the join.
  const keepsLeft = type === "left" || type === "full" || type === "anti" || type === "mark";
  const keepsRight = type === "right" || type === "full";
  const own = deal(conjunctsOf(join.condition), !keepsLeft, !keepsRight);
  const rest = deal(above, !keepsRight, type === "inner" || type === "right");
  const condition = allOf(type === "inner" ? [...own, ...rest] : own);
  const pushed = {
    ...join,
    type,
    condition,
    left: pushFilters(join.left, toLeft),
    right: pushFilters(join.right, toRight),
  };
  return type === "inner" ? pushed : filtered(pushed, rest);
}

/** An outer join need not pad a side with nulls when a condition above it rejects them. */
function narrowed(type: JoinType, above: readonly Expr[], leftIds: Ids, rightIds: Ids): JoinType {
  if (type !== "left" && type !== "right" && type !== "full") return type;
  const required = above.flatMap((part) =>
    nullSources(part.kind === "call" && part.name === "isnotnull" ? part.args[0] : part),
  );
  const padsLeft = type !== "left" && !required.some((id) => leftIds.has(id));
  const padsRight = type !== "right" && !required.some((id) => rightIds.has(id));
  return padsLeft ? (padsRight ? "full" : "right") : padsRight ? "left" : "inner";
}

/** Columns that make the expression null when they are. */
function nullSources(expr: Expr): number[] {
  if (expr.kind === "column") return [expr.id];
  if (expr.kind === "in") return nullSources(expr.operand);
  return expr.kind === "call" && definitionOf(expr).nulls !== "accept" ? expr.args.flatMap(nullSources) : [];
}

interface Ids {
  has(id: number): boolean;
}

function idsOf(plan: Plan): Ids {
  return new Set(outputOf(plan).map(({ id }) => id));
}

function readsOnly(expr: Expr, ids: Ids): boolean {
  return [...columnIdsOf([expr])].every((id) => ids.has(id));
}

function split(conditions: readonly Expr[], ids: Ids): [within: Expr[], rest: Expr[]] {
  return [conditions.filter((part) => readsOnly(part, ids)), conditions.filter((part) => !readsOnly(part, ids))];
}
