import { didYouMean, fail, quoteName } from "@sparquet/engine";
import type { Options } from "./connector.ts";

export type OptionParser<T> = (value: string | readonly string[], name: string) => T;

/** By each option's documented spelling. */
type OptionSpec = Readonly<Record<string, OptionParser<unknown>>>;

/** An option that was not given is absent. */
export type OptionValues<Spec extends OptionSpec> = { readonly [Name in keyof Spec]?: ReturnType<Spec[Name]> };

export function readOptions<Spec extends OptionSpec>(options: Options, spec: Spec): OptionValues<Spec> {
  const given = Object.entries(spec).flatMap(([name, parse]) => {
    const value = options.get(name.toLowerCase());
    return value === undefined ? [] : [[name, parse(value, name)]];
  });
  return Object.fromEntries(given);
}

export function rejectUnknownOptions(options: Options, format: string, known: readonly string[]): void {
  const lowerCase = new Set(known.map((name) => name.toLowerCase()));
  for (const name of options.keys()) {
    if (lowerCase.has(name)) continue;
    fail("UNKNOWN_OPTION", `The format ${format} has no option ${quoteName(name)}.`, didYouMean(name, known));
  }
}

export function invalidOption(name: string, value: unknown, expected: string): never {
  return fail(
    "INVALID_OPTION_VALUE",
    `The option ${quoteName(name)} must be ${expected}, not ${JSON.stringify(value)}.`,
  );
}

export const text: OptionParser<string> = (value, name) =>
  typeof value === "string" ? value : invalidOption(name, value, "one value");

export const flag: OptionParser<boolean> = (value, name) => oneOf("true", "false")(value, name) === "true";

export const wholeNumber: OptionParser<number> = (value, name) =>
  /^\d{1,15}$/.test(text(value, name)) ? Number(value) : invalidOption(name, value, "a whole number");

/** A JSON list, or names between commas. */
export const nameList: OptionParser<readonly string[]> = (value) =>
  typeof value === "string" ? value.split(",").flatMap((name) => name.trim() || []) : value;

/** In any letter case. */
export function oneOf<const Choice extends string>(...choices: readonly Choice[]): OptionParser<Choice> {
  return (value, name) =>
    choices.find((choice) => choice.toLowerCase() === text(value, name).toLowerCase()) ??
    invalidOption(name, value, `one of ${choices.join(", ")}`);
}
