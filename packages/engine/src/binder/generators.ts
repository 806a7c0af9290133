// Every generator becomes a list to explode, and columns to take from each element.
import { castTo } from "../coercion/cast.ts";
import { fail } from "../errors/sparquet-error.ts";
import { columnRef, type Expr, literal, newAttribute } from "../expressions/expr.ts";
import type { Explode } from "../plan/plan.ts";
import { resolveCall } from "../registry/resolve.ts";
import type { CallSyntax, Syntax } from "../sql/relation.ts";
import { type ArrayType, elementType, INT, NULL } from "../types/data-type.ts";
import { sameType, typeText } from "../types/type-text.ts";
import { located } from "./errors.ts";
import { fieldsOf, type Selected, structOf } from "./names.ts";
import { bind, type Scope } from "./scope.ts";

export interface Generator {
  readonly explode: Omit<Explode, "input">;
  readonly columns: readonly Selected[];
}

interface Definition {
  list(args: readonly Expr[], scope: Scope): Expr;
  /** Each field of an element is a column. */
  readonly spreads?: boolean;
  readonly positions?: boolean;
}

function wrongArguments(message: string, errorClass = "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE"): never {
  return fail(errorClass, message);
}

function onlyArgument(args: readonly Expr[], wanted: string, accepts: (type: Expr["type"]) => boolean): Expr {
  if (args.length !== 1) wrongArguments("This generator takes one argument.", "WRONG_NUM_ARGS.WITHOUT_SUGGESTION");
  return accepts(args[0].type)
    ? args[0]
    : wrongArguments(`This generator takes ${wanted}, not ${typeText(args[0].type)}.`);
}

function collection(args: readonly Expr[]): Expr {
  return onlyArgument(args, "an array or a map", ({ kind }) => kind === "array" || kind === "map");
}

function structs(args: readonly Expr[]): Expr {
  return onlyArgument(args, "an array of structs", (type) => type.kind === "array" && type.element.kind === "struct");
}

function stack([first, ...cells]: readonly Expr[], scope: Scope): Expr {
  if (cells.length === 0)
    wrongArguments("stack takes a number of rows, then values.", "WRONG_NUM_ARGS.WITHOUT_SUGGESTION");
  const height = first.type.kind === "int" ? Number(scope.environment.constant(first) ?? 0) : 0;
  if (height < 1) wrongArguments("The first argument of stack must be a constant INT above 0.");
  const width = Math.ceil(cells.length / height);
  const types = Array.from({ length: width }, (_, column) => {
    const typed = cells.filter((cell, index) => index % width === column && cell.type.kind !== "null");
    if (typed.every((cell) => sameType(cell.type, typed[0].type))) return typed[0]?.type ?? NULL;
    return wrongArguments(
      `The values of stack's col${column} differ in type.`,
      "DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES",
    );
  });
  const rowAt = (row: number): Selected[] =>
    types.map((type, column) => ({
      name: `col${column}`,
      expr: castTo(cells[row * width + column] ?? literal(null, type), type, scope.environment),
    }));
  return resolveCall(
    "array",
    Array.from({ length: height }, (_, row) => structOf(rowAt(row), scope)),
    scope.environment,
  );
}

function jsonTuple([json, ...keys]: readonly Expr[], scope: Scope): Expr {
  if (keys.length === 0) wrongArguments("json_tuple takes JSON text, then keys.", "WRONG_NUM_ARGS.WITHOUT_SUGGESTION");
  if ([json, ...keys].some(({ type }) => type.kind !== "string")) {
    wrongArguments("json_tuple takes only strings.", "DATATYPE_MISMATCH.NON_STRING_TYPE");
  }
  const call = (name: string, ...args: Expr[]): Expr => resolveCall(name, args, scope.environment);
  const fields = keys.map((key, index) => ({ name: `c${index}`, expr: call("json_tuple", json, key) }));
  return call("array", structOf(fields, scope));
}

function variantMembers(args: readonly Expr[], { environment }: Scope): Expr {
  return resolveCall("variant_explode", args, environment);
}

const GENERATORS = new Map<string, Definition>([
  ["explode", { list: collection }],
  ["explode_outer", { list: collection }],
  ["posexplode", { list: collection, positions: true }],
  ["posexplode_outer", { list: collection, positions: true }],
  ["inline", { list: structs, spreads: true }],
  ["inline_outer", { list: structs, spreads: true }],
  ["stack", { list: stack, spreads: true }],
  ["variant_explode", { list: variantMembers, spreads: true, positions: true }],
  ["variant_explode_outer", { list: variantMembers, spreads: true, positions: true }],
  ["json_tuple", { list: jsonTuple, spreads: true }],
]);

export function isGenerator(name: string): boolean {
  return GENERATORS.has(name);
}

export function isGeneratorCall(syntax: Syntax): syntax is CallSyntax {
  return syntax.kind === "call" && isGenerator(syntax.name);
}

function byPosition(arg: Syntax, generator: string): Syntax {
  const parameter = /^(pos)?explode/.test(generator) ? "collection" : "input";
  return arg.kind === "named_argument" && arg.name.toLowerCase() === parameter ? arg.operand : arg;
}

export function bindGenerator(
  call: CallSyntax,
  names: readonly string[] | undefined,
  scope: Scope,
  isOuter = false,
): Generator {
  return located(call, () => {
    const definition =
      GENERATORS.get(call.name) ?? fail("UNSUPPORTED_GENERATOR.NOT_GENERATOR", `${call.name} is no generator.`);
    const list = definition.list(
      call.args.map((arg) => bind(byPosition(arg, call.name), scope).expr),
      scope,
    );
    const type = list.type as ArrayType;
    const outer = isOuter || call.name.endsWith("_outer");
    const position = newAttribute({ name: "pos", type: INT, nullable: outer });
    const element = newAttribute({
      name: "col",
      type: elementType(type),
      nullable: outer || type.containsNull === true,
    });
    const spreads = definition.spreads || list.type.kind === "map";
    const columns = [
      ...(definition.positions ? [{ name: "pos", expr: columnRef(position) }] : []),
      ...(spreads ? fieldsOf(columnRef(element), scope) : [{ name: "col", expr: columnRef(element) }]),
    ];
    if (names && names.length !== columns.length) {
      fail(
        "UDTF_ALIAS_NUMBER_MISMATCH",
        `${call.name} gives ${columns.length} columns, but has ${names.length} aliases.`,
      );
    }
    return {
      explode: { kind: "explode", list, outer, position, element },
      columns: columns.map(({ name, expr }, index) => ({ name: names?.[index] ?? name, expr })),
    };
  });
}
