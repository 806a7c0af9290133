// SELECT with its GROUP BY and HAVING. A filter or sort just above it may add aggregates, so it is bound while open.
import { castTo } from "../coercion/cast.ts";
import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import { type ColumnRef, type Expr, newAttribute } from "../expressions/expr.ts";
import { columnIdsOf, fingerprint, replaceParts, somePart } from "../expressions/traverse.ts";
import { outputOf, type Plan } from "../plan/plan.ts";
import { scalarSyntax } from "../sql/build.ts";
import type { Frame, FrameColumn, RelationOf, Syntax } from "../sql/relation.ts";
import { BOOLEAN } from "../types/data-type.ts";
import { Aggregation } from "./aggregation.ts";
import { ordinalOf } from "./clauses.ts";
import { distinctRows } from "./distinct.ts";
import { failAt, located, refuseAggregates, unresolvedColumn } from "./errors.ts";
import { extend, refOf, reshaped, scopeOf } from "./frame.ts";
import { GroupingSets } from "./grouping-sets.ts";
import { bind, type Environment, type Scope } from "./scope.ts";
import { bindSelectList, inlineItems, isComputed, type SelectItem, type SelectList } from "./select-list.ts";
import { withTimeWindow } from "./time-windows.ts";

/** A relation whose plan is not built yet, so that the expressions of the node above can still add to it. */
export interface OpenFrame {
  readonly columns: readonly FrameColumn[];
  bindAbove(syntax: Syntax, otherwise: Scope["aggregate"]): Expr;
  close(): Frame;
}

export function openFrame(frame: Frame, environment: Environment): OpenFrame {
  const tiers = [frame.columns, ...(frame.earlier ?? [])];
  return {
    columns: frame.columns,
    bindAbove: (syntax, otherwise) => bind(syntax, scopeOf(environment, tiers, otherwise)).expr,
    close: () => frame,
  };
}

export function openSelect(select: RelationOf<"select">, outer: Environment): OpenFrame {
  const environment = { ...outer, windows: select.windows };
  const [input, ownColumns] = withTimeWindow(select, environment);
  const rows = scopeOf(environment, ownColumns === input.columns ? [ownColumns] : [ownColumns, input.columns]);
  const sets = select.grouping?.kind === "sets" ? new GroupingSets(environment) : undefined;
  const aggregation = new Aggregation(environment, sets);
  const aggregate: Scope["aggregate"] = (call) => aggregation.bindCall(call, rows);
  const addKeysGiven = (items: readonly SelectItem[]): Expr[][] =>
    addKeys(select, input, items, aggregation, environment);
  // The select list may ask which set a row is of, so the sets come first, and see only its plain items.
  sets?.define(addKeysGiven(plainItems(select.items, rows)));
  const list = bindSelectList(select.items, { ...rows, aggregate });
  if (!sets) addKeysGiven(list.items);
  const isGrouped = select.grouping !== undefined || select.having !== undefined || aggregation.hasMeasures;
  const open = isGrouped ? grouped(select, input, list, aggregation, environment) : projected(input, list, environment);
  return select.distinct ? distinct(open, list.items, { ...rows, aggregate }) : open;
}

function computeItems(
  input: Plan,
  { items, generators }: SelectList,
  rewrite: (expr: Expr, item?: SelectItem) => Expr,
): Plan {
  const exploded = generators.reduce<Plan>(
    (plan, explode) => ({ ...explode, input: plan, list: rewrite(explode.list) }),
    input,
  );
  return extend(
    exploded,
    items.filter(isComputed).map((item) => ({ attribute: item.column.attribute, expr: rewrite(item.expr, item) })),
  );
}

function projected(input: Frame, list: SelectList, environment: Environment): OpenFrame {
  const columns = list.items.map((item) => item.column);
  const selected = new Set(columns.map((column) => column.attribute.id));
  const hidden = input.columns.filter((column) => column.hidden && !selected.has(column.attribute.id));
  return openFrame(
    reshaped(
      input,
      [...columns, ...hidden],
      computeItems(input.plan, list, (expr) => expr),
    ),
    environment,
  );
}

function grouped(
  select: RelationOf<"select">,
  input: Frame,
  list: SelectList,
  aggregation: Aggregation,
  environment: Environment,
): OpenFrame {
  const inputIds = new Set(outputOf(input.plan).map(({ id }) => id));
  const overGroups = (expr: Expr, reject: (column: ColumnRef) => never): Expr =>
    aggregation.overGroups(expr, (column) => inputIds.has(column.id) && reject(column));
  const missing = ({ name }: ColumnRef): never =>
    fail(
      select.grouping ? "MISSING_AGGREGATION" : "MISSING_GROUP_BY",
      `The column ${quoteName(name)} is neither grouped by nor aggregated.`,
      `Group by it, or write first(${name}).`,
    );
  // A column of the input has a new id after the aggregate.
  const items = list.items.map((item) =>
    isComputed(item) ? item : { ...item, column: { ...item.column, attribute: newAttribute(item.column.attribute) } },
  );
  const columns = items.map((item) => item.column);
  const rows = scopeOf(environment, [input.columns]);
  const bindOver = (syntax: Syntax, tiers: Scope["tiers"]): Expr => {
    const { expr } = bind(
      syntax,
      scopeOf(environment, tiers, (call) => aggregation.bindCall(call, rows)),
    );
    const inlined = replaceParts(expr, (part) => {
      const item = part.kind === "column" && items.find(({ column }) => column.attribute.id === part.id);
      return item && item.expr.kind === "column" && inputIds.has(item.expr.id) ? item.expr : undefined;
    });
    return located(syntax, () => overGroups(inlined, ({ name }) => unresolvedColumn([name], columns)));
  };
  const keyColumns = input.columns.filter((column) => aggregation.hasKey(refOf(column)));
  const having =
    select.having && castTo(bindOver(select.having, [keyColumns, columns, input.columns]), BOOLEAN, environment);
  return {
    columns,
    bindAbove: (syntax) => bindOver(syntax, [columns, input.columns]),
    close() {
      const rewrite = (expr: Expr, item?: SelectItem): Expr => {
        const written = inlineItems(expr, items);
        return located(item ?? {}, () => overGroups(aggregation.hasKey(written) ? written : expr, missing));
      };
      const groups = aggregation.over(input.plan);
      const condition = having && rewrite(inlineItems(having, items));
      return {
        plan: computeItems(
          condition ? { kind: "filter", input: groups, condition } : groups,
          { ...list, items },
          rewrite,
        ),
        columns,
      };
    },
  };
}

/** The items that a grouping set may name by alias or position. */
function plainItems(items: readonly Syntax[], rows: Scope): readonly SelectItem[] {
  const scratch = new Aggregation(rows.environment);
  const aggregate: Scope["aggregate"] = (call) =>
    call.name.startsWith("grouping") ? bind(scalarSyntax(0), rows) : scratch.bindCall(call, rows);
  return bindSelectList(items, { ...rows, aggregate }).items;
}

/** Gives the keys of each grouping set, of which a plain `GROUP BY` has one. */
function addKeys(
  { grouping }: RelationOf<"select">,
  input: Frame,
  items: readonly SelectItem[],
  aggregation: Aggregation,
  environment: Environment,
): Expr[][] {
  if (!grouping) return [];
  const aggregates = (expr: Expr): boolean =>
    somePart(expr, (part) => part.kind === "column" && aggregation.isMeasure(part.id));
  if (grouping.kind === "all") {
    const exprs = items.map((item) => inlineItems(item.expr, items));
    for (const expr of exprs) if (!aggregates(expr) && columnIdsOf([expr]).size > 0) aggregation.addKey(expr);
    return [];
  }
  const tiers = [input.columns, items.filter(isComputed).map((item) => item.column)];
  const scope = scopeOf(environment, tiers, refuseAggregates("GROUP BY", "GROUP_BY_AGGREGATE"));
  const addKey = (key: Syntax): Expr => {
    const position = ordinalOf(key, items.length, "GROUP_BY_POS_OUT_OF_RANGE");
    const expr = inlineItems(position === undefined ? bind(key, scope).expr : items[position].expr, items);
    if (aggregates(expr)) {
      const errorClass = position === undefined ? "GROUP_BY_AGGREGATE" : "GROUP_BY_POS_AGGREGATE";
      failAt(key.span, errorClass, "Rows cannot be grouped by an aggregate.");
    }
    located(key, () => aggregation.addKey(expr));
    return expr;
  };
  return (grouping.kind === "sets" ? grouping.sets : [grouping.keys]).map((set) => set.map(addKey));
}

/** Above DISTINCT only the items are left, but they may be named by their expression. */
function distinct(open: OpenFrame, items: readonly SelectItem[], input: Scope): OpenFrame {
  const frame = distinctRows(open.close(), undefined, input.environment);
  const ids = new Set(frame.columns.map(({ attribute }) => attribute.id));
  return {
    columns: frame.columns,
    close: () => frame,
    bindAbove(syntax) {
      const prints = items.map((item) => fingerprint(inlineItems(item.expr, items)));
      const { expr } = bind(syntax, { ...input, tiers: [frame.columns, ...input.tiers] });
      const written = replaceParts(expr, (part) => {
        const at = frame.columns.findIndex(({ attribute }) => part.kind === "column" && attribute.id === part.id);
        return at < 0 ? undefined : inlineItems(items[at].expr, items);
      });
      return replaceParts(written, (part) => {
        const at = part.kind === "literal" ? -1 : prints.indexOf(fingerprint(part));
        if (at >= 0) return refOf(frame.columns[at]);
        if (part.kind !== "column" || ids.has(part.id)) return undefined;
        return located(syntax, () => unresolvedColumn([part.name], frame.columns));
      });
    },
  };
}
