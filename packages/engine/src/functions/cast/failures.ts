import type { CastOptions } from "../../coercion/cast.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { literalSql, typeSql } from "../../text/format-value.ts";
import { spellingHint } from "../../text/spelling-hint.ts";
import type { DataType } from "../../types/data-type.ts";
import type { Settings } from "../../types/settings.ts";
import type { Value } from "../../types/value.ts";

export interface Cast extends CastOptions {
  readonly from: DataType;
  readonly to: DataType;
  readonly settings: Settings;
}

const MAX_QUOTED_LENGTH = 200;

export function raises({ mode }: CastOptions): boolean {
  return mode === "ansi" || mode === "assign";
}

/** Fails, or gives null in the modes that do not. */
export function castFailure(cast: Cast, errorClass: string, value: Value): null {
  if (!raises(cast)) return null;
  const isMalformed = errorClass.startsWith("CAST_INVALID") || errorClass.startsWith("INVALID");
  const shown = literalSql(literal(value, cast.from), cast.settings).slice(0, MAX_QUOTED_LENGTH);
  const message = `The value ${shown} cannot be cast to ${typeSql(cast.to)}: it is ${isMalformed ? "malformed" : "out of range"}.`;
  if (cast.mode === "assign") return fail(isMalformed ? errorClass : "CAST_OVERFLOW_IN_TABLE_INSERT", message);
  const hint = typeof value === "string" ? spellingHint(value, cast.to) : undefined;
  return fail(errorClass, message, hint ?? "Correct the value, or use try_cast to get null.");
}
