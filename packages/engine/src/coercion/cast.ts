import { fail } from "../errors/sparquet-error.ts";
import { type Expr, literal } from "../expressions/expr.ts";
import { typeSql } from "../text/format-value.ts";
import { namedTime } from "../text/literals.ts";
import { type DataType, isIntegral } from "../types/data-type.ts";
import { isDatetime } from "../types/families.ts";
import type { Settings } from "../types/settings.ts";
import { sameType } from "../types/type-text.ts";
import { alwaysCasts, canAssign, canCastInAnsi, canCastInLegacy } from "./castable.ts";

/** What an operation does with a value that it cannot handle: fail, do as Java does, or give null. */
export type FailureMode = "ansi" | "legacy" | "try";

export interface CastOptions {
  readonly mode: FailureMode | "assign";
}

interface WithSettings {
  readonly settings: Settings;
}

export function failureModeOf({ ansi }: Settings): FailureMode {
  return ansi ? "ansi" : "legacy";
}

/** A cast as the user writes it; `assign` is what a write to a table's column does. */
export function castTo(expr: Expr, type: DataType, { settings }: WithSettings, mode?: "try" | "assign"): Expr {
  if (sameType(expr.type, type)) {
    // Beside a decimal a bare integer literal has a narrower type than one that was cast.
    const isIntegerLiteral = expr.kind === "literal" && expr.value !== null && isIntegral(type);
    return isIntegerLiteral && mode !== "assign" ? castCall(expr, type, "ansi") : expr;
  }
  const [from, to] = [typeSql(expr.type), typeSql(type)];
  if (mode === "assign" && !canAssign(expr.type, type)) {
    fail(
      "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
      `${from} cannot be safely written to a column of ${to}.`,
      "Cast it first.",
    );
  }
  if (!(mode || settings.ansi ? canCastInAnsi : canCastInLegacy)(expr.type, type)) {
    fail("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION", `${from} cannot be cast to ${to}.`);
  }
  return converted(expr, type, settings, mode ?? failureModeOf(settings));
}

/** A cast that a coercion rule has already allowed. */
export function coerce(expr: Expr, type: DataType, { settings }: WithSettings): Expr {
  return sameType(expr.type, type) ? expr : converted(expr, type, settings, failureModeOf(settings));
}

function converted(expr: Expr, type: DataType, settings: Settings, mode: CastOptions["mode"]): Expr {
  if (expr.kind === "literal" && expr.value === null) return literal(null, type);
  if (expr.kind === "literal" && typeof expr.value === "string" && isDatetime(type)) {
    const named = namedTime(expr.value, type, settings);
    if (named !== undefined) return literal(named, type);
  }
  return castCall(expr, type, mode);
}

function castCall(expr: Expr, type: DataType, mode: CastOptions["mode"]): Expr {
  const options: CastOptions = { mode };
  const mayGiveNull =
    mode === "try" ||
    (!alwaysCasts(expr.type, type) && (mode === "legacy" || ["string", "variant"].includes(expr.type.kind)));
  return { kind: "call", name: "cast", type, args: [expr], options, nullable: mayGiveNull || undefined };
}
