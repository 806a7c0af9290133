import { fail, locate, type Span, SparquetError } from "../errors/sparquet-error.ts";
import { closestNames, quoteName, quotePath } from "../errors/suggest.ts";
import type { FrameColumn } from "../sql/relation.ts";
import { containsType, type DataType } from "../types/data-type.ts";
import { typeText } from "../types/type-text.ts";
import type { Scope } from "./scope.ts";

export function failAt(span: Span | undefined, errorClass: string, message: string, hint?: string): never {
  throw new SparquetError({ errorClass, message, hint, span });
}

/** Gives the errors of some work a place, unless they have one. */
export function located<Result>(where: { readonly span?: Span; readonly origin?: string }, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw locate(error, where);
  }
}

export function unresolvedColumn(parts: readonly string[], columns: readonly FrameColumn[]): never {
  const spell = ({ name, qualifier }: FrameColumn): string =>
    quotePath(parts.length > 1 ? [...qualifier, name] : [name]);
  const nearest = closestNames(quotePath(parts), columns.map(spell), 3);
  const message = `There is no column ${quotePath(parts)}.`;
  if (nearest.length === 0) fail("UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", message);
  return fail("UNRESOLVED_COLUMN.WITH_SUGGESTION", message, `Closest columns: ${nearest.join(", ")}.`);
}

export function refuseAggregates(place: string, errorClass = "UNSUPPORTED_EXPR_FOR_OPERATOR"): Scope["aggregate"] {
  return (call) => fail(errorClass, `The aggregate function ${quoteName(call.name)} cannot stand in ${place}.`);
}

export function requireOrderable(type: DataType, span?: Span): void {
  if (containsType(type, ({ kind }) => kind === "map" || kind === "variant" || kind === "calendar_interval")) {
    failAt(span, "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", `Values of type ${typeText(type)} have no order.`);
  }
}

/** For `DISTINCT` and the set operations. */
export function requireComparable({ name, attribute: { type } }: FrameColumn): void {
  for (const kind of ["map", "variant"]) {
    if (!containsType(type, (part) => part.kind === kind)) continue;
    const message = `Rows cannot be compared, as the column ${quoteName(name)} is of type ${typeText(type)}.`;
    fail(`UNSUPPORTED_FEATURE.SET_OPERATION_ON_${kind.toUpperCase()}_TYPE`, message);
  }
}
