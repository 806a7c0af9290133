import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteBuffer, sliceText } from "../src/columns/slice.ts";
import { writeDouble } from "../src/text/numbers/format-number.ts";
import { parseDouble, parseInt64, parseInteger } from "../src/text/numbers/parse-number.ts";

const spanOf = (text) => [Buffer.from(text), 0, text.length] as const;

test("integers are exact up to and past 64 bits", () => {
  const edges = fc.tuple(fc.constantFrom(-(2n ** 63n), 2n ** 63n, 2n ** 53n, 2n ** 64n, 0n), fc.bigInt(-2n, 2n));
  fc.assert(
    fc.property(
      fc.oneof(
        fc.bigInt(-(2n ** 65n), 2n ** 65n),
        edges.map(([edge, step]) => edge + step),
      ),
      (value) => {
        const words = new Int32Array(2);
        const fits = parseInt64(...spanOf(`${value}`), words, 0);
        expect(fits && new BigInt64Array(words.buffer)[0]).toBe(BigInt.asIntN(64, value) === value && value);
        expect(BigInt(parseInteger(...spanOf(`${value}`)))).toBe(value);
      },
    ),
    { numRuns: 2000 },
  );
});

test("doubles of many digits are correctly rounded", () => {
  const ties = fc.bigInt(2n ** 52n, 2n ** 53n).map((even) => (2n * even + 1n) * 5n);
  fc.assert(
    fc.property(fc.oneof(fc.bigInt(10n ** 14n, 10n ** 20n), ties), fc.nat(24), (digits, scale) => {
      const padded = `${digits}`.padStart(scale + 1, "0");
      const text = `-${padded.slice(0, padded.length - scale)}.${padded.slice(padded.length - scale)}`;
      return parseDouble(...spanOf(text)) === Number(text);
    }),
    { numRuns: 50_000 },
  );
});

test("doubles are written with the fewest digits that give them back", () => {
  const any = fc.noBias(fc.double({ min: 0.001, max: 9_999_999, noNaN: true }));
  const out = new ByteBuffer();
  fc.assert(
    fc.property(any, fc.integer({ min: 1, max: 24 }), fc.constantFrom(1, -1), (drawn, digits, sign) => {
      const value = sign * Math.min(9_999_999, Number(drawn.toPrecision(digits)));
      writeDouble(out.clear(), value);
      return sliceText(out) === (Number.isInteger(value) ? `${value}.0` : `${value}`);
    }),
    { numRuns: 50_000 },
  );
});
