import { ByteBuffer, type Slice } from "../../columns/slice.ts";
import { BINARY, INT, LONG, STRING } from "../../types/data-type.ts";
import type { ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

const SHA2_BY_BITS = new Map([0, 224, 256, 384, 512].map((bits) => [bits, `sha${bits || 256}`]));

function newDigester(): (algorithm: string, input: Slice) => Slice {
  const { hash } = process.getBuiltinModule("node:crypto");
  const out = new ByteBuffer();
  return (algorithm, { bytes, start, end }) => {
    out.clear().appendText(hash(algorithm, bytes.subarray(start, end), "hex"));
    return out;
  };
}

function defineDigest(name: string, ...aliases: string[]): ScalarFunction {
  return defineFixed({
    name,
    aliases,
    args: [BINARY],
    returns: STRING,
    compile() {
      const digest = newDigester();
      return { slices: (input: Slice) => digest(name, input) };
    },
  });
}

const sha2 = defineFixed({
  name: "sha2",
  args: [BINARY, INT],
  returns: STRING,
  nullable: true,
  compile() {
    const digest = newDigester();
    return {
      slices(input: Slice, bits: number) {
        const algorithm = SHA2_BY_BITS.get(bits);
        return algorithm ? digest(algorithm, input) : null;
      },
    };
  },
});

const crc32 = defineFixed({
  name: "crc32",
  args: [BINARY],
  returns: LONG,
  compile() {
    const zlib = process.getBuiltinModule("node:zlib");
    return { slices: ({ bytes, start, end }: Slice) => zlib.crc32(bytes.subarray(start, end)) };
  },
});

export const DIGESTS: readonly ScalarFunction[] = [defineDigest("md5"), defineDigest("sha1", "sha"), sha2, crc32];
