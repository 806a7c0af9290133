// `hash` and `xxhash64`, which take values of any type.
import { encodeText, type Slice } from "../../columns/slice.ts";
import { writeInt64 } from "../../columns/words.ts";
import { fail } from "../../errors/sparquet-error.ts";
import { js } from "../../expressions/code.ts";
import { columnIdsOf } from "../../expressions/traverse.ts";
import { childTypes, containsType, type DataType, INT, LONG } from "../../types/data-type.ts";
import type { Exact } from "../../types/exact.ts";
import { bitsOf } from "../../types/numeric.ts";
import { defineFunction, type ScalarFunction } from "../definition.ts";
import { VARIADIC } from "../signatures.ts";
import type { Hasher } from "./hasher.ts";
import { Murmur3 } from "./murmur3.ts";
import { XxHash64 } from "./xxhash64.ts";

type Feeder = (value: never) => void;

const MAX_LONG_DIGITS = 18;
const words = new Int32Array(2);
const doubleBits = new Float64Array(words.buffer);
const floatBits = new Float32Array(words.buffer);

/** As Java's `BigInteger.toByteArray`. */
function twosComplement(value: bigint): Uint8Array {
  let size = 1;
  while (BigInt.asIntN(8 * size, value) !== value) size++;
  return Buffer.from(
    BigInt.asUintN(8 * size, value)
      .toString(16)
      .padStart(2 * size, "0"),
    "hex",
  );
}

/** Spark hashes the days of a calendar interval only when it folds the call to a constant. */
function feederOf(type: DataType, hasher: Hasher, isFolded: boolean): Feeder {
  const feedBytes = (bytes: Uint8Array): void => hasher.bytes(bytes, 0, bytes.length);
  const feedLong = (value: Exact): void => {
    writeInt64(words, 0, value);
    hasher.long(words[0], words[1]);
  };
  // Adding zero turns -0 into 0, and Java has one NaN.
  switch (type.kind) {
    case "boolean":
      return (value: boolean) => hasher.int(Number(value));
    case "float":
      return (value: number) => {
        floatBits[0] = value + 0;
        hasher.int(Number.isNaN(value) ? 0x7fc00000 : words[0]);
      };
    case "double":
      return (value: number) => {
        doubleBits[0] = value + 0;
        if (Number.isNaN(value)) hasher.long(0, 0x7ff80000);
        else hasher.long(words[0], words[1]);
      };
    case "string":
      return (text: string) => feedBytes(encodeText(text));
    case "binary":
      return feedBytes;
    case "decimal":
      return type.precision <= MAX_LONG_DIGITS ? feedLong : (value: Exact) => feedBytes(twosComplement(BigInt(value)));
    case "calendar_interval":
      return ([months, days, micros]: [number, number, Exact]) => {
        feedLong(micros);
        if (isFolded) hasher.int(days);
        hasher.int(months);
      };
    case "array":
    case "struct": {
      const children = childTypes(type).map((child) => feederOf(child, hasher, isFolded));
      return (items: never[]) => {
        for (let i = 0; i < items.length; i++) if (items[i] !== null) children[i % children.length](items[i]);
      };
    }
    default:
      return bitsOf(type) === 64 ? feedLong : (value: number) => hasher.int(value);
  }
}

function defineHash(name: string, returns: DataType, newHasher: () => Hasher): ScalarFunction {
  return defineFunction({
    name,
    arity: [1, VARIADIC],
    nulls: "accept",
    resolve(types, site) {
      for (const kind of ["map", "variant"]) {
        if (types.some((type) => containsType(type, (inner) => inner.kind === kind)))
          fail(`DATATYPE_MISMATCH.HASH_${kind.toUpperCase()}_TYPE`, `\`${name}\` does not take a ${kind}.`);
      }
      const isFolded = site.args.every((arg) => columnIdsOf([arg]).size === 0);
      return { args: types, returns, options: isFolded, nullable: false };
    },
    compile({ args, options: isFolded }) {
      const hasher = newHasher();
      const feedSlice = ({ bytes, start, end }: Slice): void => hasher.bytes(bytes, start, end);
      const feeders = args.map(({ type }) =>
        type.kind === "string" || type.kind === "binary" ? feedSlice : feederOf(type, hasher, isFolded as boolean),
      );
      return {
        emit(values) {
          const steps = values.map((value, index) => js`${value} === null || ${feeders[index]}(${value}), `);
          return js`(${hasher}.reset(), ${steps} ${hasher}.result())`;
        },
      };
    },
  });
}

export const VALUE_HASHES: readonly ScalarFunction[] = [
  defineHash("hash", INT, () => new Murmur3()),
  defineHash("xxhash64", LONG, () => new XxHash64()),
];
