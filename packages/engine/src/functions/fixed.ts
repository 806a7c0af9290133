import type { DataType } from "../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "./definition.ts";

interface FixedFunction extends Omit<ScalarFunction, "kind" | "arity" | "resolve"> {
  readonly args: readonly DataType[];
  readonly returns: DataType;
  /** How many of the last arguments may be left out. */
  readonly optional?: number;
  /** What the generated column name shows for the optional arguments that are left out. */
  readonly defaults?: readonly unknown[];
  readonly nullable?: boolean;
}

/** A function whose types do not depend on its arguments. */
export function defineFixed({ args, returns, optional, defaults, nullable, ...rest }: FixedFunction): ScalarFunction {
  const required = args.length - (optional ?? defaults?.length ?? 0);
  return defineFunction({
    arity: [required, args.length],
    display: defaults && showingDefaults(required, defaults),
    resolve: () => ({ args, returns, nullable }),
    ...rest,
  });
}

export function showingDefaults(required: number, defaults: readonly unknown[]): ScalarFunction["display"] {
  return (args, { name }) => `${name}(${[...args, ...defaults.slice(args.length - required)].join(", ")})`;
}
