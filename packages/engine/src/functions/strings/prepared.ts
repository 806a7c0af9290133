import { ByteBuffer, type Slice, slicesEqual, sliceText } from "../../columns/slice.ts";
import type { Expr } from "../../expressions/expr.ts";

/**
 * Prepares a pattern when a row first needs it, so that a bad one fails only where Spark's would, and again
 * whenever the argument's value changes.
 */
export function preparedFrom<T>(argument: Expr, prepare: (pattern: string) => T): (pattern: Slice) => T {
  const isConstant = argument.kind === "literal";
  const last = new ByteBuffer();
  let prepared: T | undefined;
  return (pattern) => {
    if (prepared === undefined || (!isConstant && !slicesEqual(pattern, last))) {
      prepared = prepare(sliceText(pattern));
      last.clear().appendSlice(pattern);
    }
    return prepared;
  };
}

/** The same for a function over values. */
export function rememberingLast<Key, T>(prepare: (key: Key) => T): (key: Key) => T {
  let last: { key: Key; prepared: T } | undefined;
  return (key) => {
    if (!last || last.key !== key) last = { key, prepared: prepare(key) };
    return last.prepared;
  };
}
