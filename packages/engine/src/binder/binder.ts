// The binder's entry points.
import type { Attribute, Expr } from "../expressions/expr.ts";
import { constantValue } from "../kernels/constant.ts";
import { parseExpression } from "../sql/parse.ts";
import type { Frame, Relation, Syntax } from "../sql/relation.ts";
import type { Settings } from "../types/settings.ts";
import { bindExpression } from "./bind-expression.ts";
import { bindRelation } from "./bind-relation.ts";
import { asCondition } from "./clauses.ts";
import { lowerDeferred, requirePlain } from "./deferred.ts";
import { frameColumn, scopeOf } from "./frame.ts";
import type { Catalog, Environment } from "./scope.ts";

/** Columns by the name that qualifies them, such as `T` and `S` in a merge. */
type Relations = Readonly<Record<string, readonly Attribute[]>>;

function environmentOf(settings: Settings, catalog: Catalog = () => undefined): Environment {
  const constant: Environment["constant"] = (expr) => constantValue(expr, settings);
  return { settings, constant, catalog, commonTables: [], bindRelation, bindExpression };
}

/** Resolves every name and type. `planOf` turns the result into a plan to run. */
export function bindFrame(relation: Relation, settings: Settings, catalog?: Catalog): Frame {
  const frame = bindRelation(relation, environmentOf(settings, catalog));
  return { ...frame, plan: lowerDeferred(frame.plan) };
}

export function bindSyntax(syntax: Syntax, relations: Relations, settings: Settings): Expr {
  const columns = Object.entries(relations).flatMap(([name, attributes]) =>
    attributes.map((each) => frameColumn(each, [name])),
  );
  return requirePlain(bindExpression(syntax, scopeOf(environmentOf(settings), [columns])).expr);
}

export function bindSqlExpression(sqlText: string, relations: Relations, settings: Settings): Expr {
  return bindSyntax(parseExpression(sqlText), relations, settings);
}

export function bindCondition(sqlText: string, relations: Relations, settings: Settings): Expr {
  const syntax = parseExpression(sqlText);
  return asCondition(bindSyntax(syntax, relations, settings), syntax);
}
