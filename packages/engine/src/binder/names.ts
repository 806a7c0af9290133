// Finds what a name or a star stands for.
import { fail } from "../errors/sparquet-error.ts";
import { quotePath } from "../errors/suggest.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { resolveCall } from "../registry/resolve.ts";
import { callSyntax } from "../sql/build.ts";
import type { FrameColumn, Syntax } from "../sql/relation.ts";
import { STRING } from "../types/data-type.ts";
import type { Settings } from "../types/settings.ts";
import { unresolvedColumn } from "./errors.ts";
import { refOf } from "./frame.ts";
import { type Bound, bind, type Scope, sameName } from "./scope.ts";

interface Match {
  readonly column: FrameColumn;
  /** The parts of the name that go on into the column. */
  readonly fields: readonly string[];
}

/** One column of a select list. */
export interface Selected {
  readonly name: string;
  readonly expr: Expr;
  /** Set when it is just a column of the input. */
  readonly source?: FrameColumn;
}

const WITHOUT_PARENTHESES = new Set(["current_date", "current_timestamp", "current_user", "user", "session_user"]);

function hasQualifier({ qualifier }: FrameColumn, parts: readonly string[], settings: Settings): boolean {
  const skipped = qualifier.length - parts.length;
  return skipped >= 0 && parts.every((part, index) => sameName(part, qualifier[skipped + index], settings));
}

/** `a.b` is the column `b` of the table `a` before it is the field `b` of the column `a`. */
export function findColumn(parts: readonly string[], { tiers, environment }: Scope): Match | undefined {
  const { settings, outerTiers } = environment;
  for (const columns of outerTiers ? [...tiers, ...outerTiers] : tiers) {
    for (let at = parts.length - 1; at >= 0; at--) {
      const qualifier = parts.slice(0, at);
      const matches = columns.filter(
        (column) =>
          sameName(column.name, parts[at], settings) &&
          (at === 0 ? !column.hidden : hasQualifier(column, qualifier, settings)),
      );
      if (matches.length === 0) continue;
      if (matches.some(({ attribute }) => attribute.id !== matches[0].attribute.id)) {
        const candidates = matches.map((column) => quotePath([...column.qualifier, column.name])).join(", ");
        fail("AMBIGUOUS_REFERENCE", `${quotePath(parts)} could be any of ${candidates}.`, "Qualify or rename it.");
      }
      return { column: matches[0], fields: parts.slice(at + 1) };
    }
  }
  return undefined;
}

export function fieldOf(base: Expr, name: string, { environment }: Scope): Expr {
  return resolveCall("[]", [base, literal(name, STRING)], environment);
}

export function bindName(parts: readonly string[], scope: Scope): Bound {
  const { settings } = scope.environment;
  const into = (base: Expr, fields: readonly string[]): Bound => ({
    expr: fields.reduce((expr, name) => fieldOf(expr, name, scope), base),
    text: () => parts.slice(-fields.length - 1).join("."),
  });
  const variable = scope.variables.find(({ name }) => sameName(name, parts[0], settings));
  if (variable) {
    const { expr } = into({ kind: "variable", ...variable }, parts.slice(1));
    return { expr, text: () => ["namedlambdavariable()", ...parts.slice(1)].join(".") };
  }
  const match = findColumn(parts, scope);
  if (match) return into(refOf(match.column), match.fields);
  const name = parts.join(".").toLowerCase();
  return WITHOUT_PARENTHESES.has(name) ? bind(callSyntax(name), scope) : unresolvedColumn(parts, scope.tiers.flat());
}

export function expandStar({ qualifier, except }: Extract<Syntax, { kind: "star" }>, scope: Scope): Selected[] {
  const { settings } = scope.environment;
  const [columns = []] = scope.tiers;
  const chosen = columns.filter((column) =>
    qualifier.length === 0 ? !column.hidden : hasQualifier(column, qualifier, settings),
  );
  // Spark puts the hidden keys of a join first.
  chosen.sort((a, b) => Number(b.hidden ?? false) - Number(a.hidden ?? false));
  const selected: Selected[] =
    chosen.length > 0 || qualifier.length === 0
      ? chosen.map((source) => ({ name: source.name, expr: refOf(source), source }))
      : fieldsOfStruct(qualifier, scope);
  const paths = except.map((parts) => {
    const match = chosen.length > 0 ? findColumn(parts, { ...scope, tiers: [chosen] }) : undefined;
    return match ? [match.column.name, ...match.fields] : parts;
  });
  return without(selected, paths, scope);
}

function fieldsOfStruct(parts: readonly string[], scope: Scope): Selected[] {
  const base = findColumn(parts, scope) && bindName(parts, scope).expr;
  if (base?.type.kind !== "struct") {
    return fail("CANNOT_RESOLVE_STAR_EXPAND", `${quotePath(parts)} is neither a table nor a struct, so it has no *.`);
  }
  return fieldsOf(base, scope);
}

export function fieldsOf(struct: Expr, scope: Scope): Selected[] {
  if (struct.type.kind !== "struct") return fail("INVALID_EXTRACT_BASE_FIELD_TYPE", "Only a struct has fields.");
  return struct.type.fields.map(({ name }) => ({ name, expr: fieldOf(struct, name, scope) }));
}

export function structOf(fields: readonly Selected[], { environment }: Scope): Expr {
  return resolveCall(
    "named_struct",
    fields.flatMap(({ name, expr }) => [literal(name, STRING), expr]),
    environment,
  );
}

function without(selected: readonly Selected[], paths: readonly (readonly string[])[], scope: Scope): Selected[] {
  const { settings } = scope.environment;
  const unknown = paths.find(([first]) => !selected.some(({ name }) => sameName(name, first, settings)));
  if (unknown) unresolvedColumn(unknown, scope.tiers[0]);
  return selected.flatMap((item) => {
    const inner = paths.filter(([first]) => sameName(first, item.name, settings)).map((path) => path.slice(1));
    if (inner.length === 0) return [item];
    if (inner.some((path) => path.length === 0)) return [];
    return [{ name: item.name, expr: structOf(without(fieldsOf(item.expr, scope), inner, scope), scope) }];
  });
}
