// What a scalar function gives the kernel compiler, which writes the loop and the null checks around it.
import type { Column } from "../columns/column.ts";
import type { Slice } from "../columns/slice.ts";
import type { Settings } from "../types/settings.ts";
import type { Value } from "../types/value.ts";
import type { Code } from "./code.ts";

/** Where a thread is in its work. The engine updates it before each piece. */
export interface Position {
  /** The piece's sequence number, which stands in for Spark's partition id. */
  piece: number;
}

export interface KernelContext {
  readonly settings: Settings;
  readonly position: Readonly<Position>;
}

/** An inline expression: for operators so cheap that a call would show. Text and binary are `Slice`s. */
interface Inline {
  /** The arguments are variables or constants, so they may be repeated. `temporary` declares a variable. */
  emit(args: readonly Code[], temporary: () => Code): Code;
  readonly mayReturnNull?: boolean;
}

/**
 * A function of a row, in which text and binary are `Slice`s. It must not change or keep its arguments; the slice
 * that it returns is its own or an argument, and need only last until its next call. V8 inlines it into the loop.
 */
interface OverSlices {
  readonly slices: (...args: never[]) => Value | Slice;
}

/** A function of a row over `Value`s: the generic path. A lambda arrives as a function over `Value`s. */
interface OverValues {
  readonly values: (...args: never[]) => Value;
}

/**
 * A function of whole columns, for nested data. It handles nulls itself, and its result may be in scratch memory or
 * last only until its next call. Inside a lambda the compiler calls it a row at a time, unless there is `values` too.
 */
export interface OverColumns extends Partial<OverValues> {
  readonly columns: (args: readonly Column[], length: number) => Column;
}

export type Implementation = Inline | OverSlices | OverValues | OverColumns;
