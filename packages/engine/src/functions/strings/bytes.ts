// Functions of the bytes of text and binary.

import { js } from "../../expressions/code.ts";
import { literal } from "../../expressions/expr.ts";
import { parseHex } from "../../text/parse-value.ts";
import { BINARY, INT, isNumeric, LONG, STRING } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";

const octetLength = defineFunction({
  name: "octet_length",
  arity: 1,
  resolve: ([{ kind }]) => ({ args: [kind === "binary" ? BINARY : STRING], returns: INT }),
  compile: () => ({ emit: ([text]) => js`(${text}.end - ${text}.start)` }),
});

const bitLength = defineFunction({
  name: "bit_length",
  arity: 1,
  resolve: (_, { call, args }) => call("*", call("octet_length", ...args), literal(8, INT)),
});

const hex = defineFunction({
  name: "hex",
  arity: 1,
  resolve: ([type]) => ({ args: [isNumeric(type) ? LONG : type.kind === "binary" ? BINARY : STRING], returns: STRING }),
  compile({ args }) {
    if (args[0].type.kind === "long")
      return { values: (value: Exact) => BigInt.asUintN(64, BigInt(value)).toString(16).toUpperCase() };
    return { values: (bytes: Uint8Array) => Buffer.from(bytes).toString("hex").toUpperCase() };
  },
});

const unhex = defineFunction({
  name: "unhex",
  arity: 1,
  resolve: () => ({ args: [STRING], returns: BINARY, nullable: true }),
  compile: () => ({ values: (text: string) => parseHex(text) ?? null }),
});

export const BYTE_FUNCTIONS: readonly ScalarFunction[] = [octetLength, bitLength, hex, unhex];
