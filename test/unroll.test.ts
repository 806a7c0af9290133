import fc from "fast-check";
import { expect, test } from "vitest";
import { unrolled } from "../scripts/unroll.mjs";

const LOOPS = [
  "for (let i = 0; i < a.length; i++) seen[n++] = a[i];",
  "for (let i = a.length - 1, step = 0; i >= 0; i--, step += 2) { const own = a[i]; seen[n++] = own + step; }",
  "for (let i = 0; i < a.length; i++) { if (a[i] < 3) continue; if (a[i] === 9) break; seen[n++] = i; }",
  "for (let i = 0; i < a.length; i++) if (a[i] === 7) return [i]; else if (a[i] === 2) seen[n++] = i++;",
];

test.each(LOOPS)("an unrolled loop does the same: %s", (loop) => {
  const source = `function run(a) { const seen = []; let n = 0; ${loop} return seen; }`;
  expect(unrolled(source).length).toBeGreaterThan(source.length);
  const [plain, fast] = [source, unrolled(source)].map((code) => new Function(`return ${code}`)());
  fc.assert(fc.property(fc.array(fc.nat(9), { maxLength: 13 }), (a) => void expect(fast(a)).toEqual(plain(a))));
});

test("a loop whose counter a closure keeps is left alone", () => {
  const source = "for (let i = 0; i < a.length; i++) a[i] = () => i;";
  expect(unrolled(source)).toBe(source);
});
