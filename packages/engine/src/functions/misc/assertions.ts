import { fail } from "../../errors/sparquet-error.ts";
import { literal } from "../../expressions/expr.ts";
import { NULL, STRING } from "../../types/data-type.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

const raiseError = defineFixed({
  name: "raise_error",
  args: [STRING],
  returns: NULL,
  nulls: "accept",
  nullable: true,
  compile: () => ({ values: (message: string | null) => fail("USER_RAISED_EXCEPTION", message ?? "null") }),
});

const assertTrue = defineFunction({
  name: "assert_true",
  arity: [1, 2],
  display: ([condition, message = `'${condition}' is not true!`]) => `assert_true(${condition}, ${message})`,
  resolve(_, site) {
    const [condition, message = literal("The condition of assert_true is not true!", STRING)] = site.args;
    return site.call("if", condition, literal(null, NULL), site.call("raise_error", message));
  },
});

export const ASSERTIONS: readonly ScalarFunction[] = [raiseError, assertTrue];
