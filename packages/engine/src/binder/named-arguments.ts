import { fail } from "../errors/sparquet-error.ts";
import { quoteName } from "../errors/suggest.ts";
import type { FunctionDefinition } from "../functions/definition.ts";
import { scalarSyntax } from "../sql/build.ts";
import type { Syntax } from "../sql/relation.ts";

/** Puts arguments such as `lowerChar => 'q'` in their places, with defaults in the gaps. */
export function byPosition(args: readonly Syntax[], definition: FunctionDefinition): readonly Syntax[] {
  const firstNamed = args.findIndex((arg) => arg.kind === "named_argument");
  if (firstNamed < 0 || definition.kind !== "scalar" || !definition.parameters) return args;
  const called = quoteName(definition.name);
  const names = Object.keys(definition.parameters);
  const placed = args.slice(0, firstNamed);
  for (const arg of args.slice(firstNamed)) {
    if (arg.kind !== "named_argument")
      fail("UNEXPECTED_POSITIONAL_ARGUMENT", `The named arguments of ${called} must come last.`);
    const position = names.indexOf(arg.name);
    if (position < 0)
      fail(
        "UNRECOGNIZED_PARAMETER_NAME",
        `${called} has no parameter ${quoteName(arg.name)}.`,
        `It has ${names.join(", ")}.`,
      );
    if (placed[position])
      fail("DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT", `${called} was given ${quoteName(arg.name)} twice.`);
    placed[position] = arg.operand;
  }
  return Object.entries(definition.parameters).map(([name, fallback], position) => {
    if (placed[position]) return placed[position];
    return fallback === undefined
      ? fail("REQUIRED_PARAMETER_NOT_FOUND", `${called} needs ${quoteName(name)}.`)
      : scalarSyntax(fallback);
  });
}
