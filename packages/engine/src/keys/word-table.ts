import { grown } from "../columns/allocator.ts";
import type { IntegerColumn, IntegerWidth, Validity } from "../columns/column.ts";
import { BATCH_ROWS, integerColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { type Code, instantiate, joinCode, js, newVariable, rowLoop } from "../expressions/code.ts";
import { mixWord } from "./hash.ts";
import { Slots, touchSlots } from "./slots.ts";

/** `hash` fills `ids` with the rows' hashes, and `intern` replaces each by the row's id. */
type Loops = Record<"hash" | "intern", (table: WordTable, parts: readonly IntegerColumn[], ids: Int32Array) => void>;

/** Numbers distinct rows of integer columns in order of first appearance. */
export class WordTable {
  size = 0;
  readonly index = new Slots();
  /** Row by row: each part's words, zero under a null, then a bit for each part that is null. */
  keys: Int32Array = new Int32Array(64);
  /** Whether each part has come with a validity. */
  private readonly nullable: boolean[] = [];
  private readonly valueWords: number;
  private readonly stride: number;
  private readonly loops: Loops;

  constructor(private readonly widths: readonly IntegerWidth[]) {
    this.valueWords = widths.reduce<number>((sum, width) => sum + width, 0);
    this.stride = this.valueWords + Math.ceil(widths.length / 32);
    this.loops = generateLoops(widths);
  }

  intern(parts: readonly IntegerColumn[], length: number): Int32Array {
    const mostWords = (this.size + length) * this.stride;
    if (mostWords > this.keys.length) this.keys = grown(this.keys, mostWords);
    const ids = scratch.int32(length);
    for (const [part, { validity }] of parts.entries()) this.nullable[part] ||= validity !== null;
    this.loops.hash(this, parts, ids);
    touchSlots(this.index.slots, this.index.shift, ids);
    this.loops.intern(this, parts, ids);
    return ids;
  }

  reserve(count: number): void {
    this.index.reserve(count);
    if (count * this.stride > this.keys.length) this.keys = grown(this.keys, (count + BATCH_ROWS) * this.stride);
  }

  /** The distinct rows, by id. */
  columns(): IntegerColumn[] {
    const { keys, stride, size } = this;
    let first = 0;
    return this.widths.map((width, part) => {
      const words = wordsOfPart(keys, first, stride, width, scratch.int32(size * width));
      first += width;
      const validity = this.nullable[part]
        ? flagsOf(keys, this.valueWords + (part >> 5), stride, part & 31, size)
        : null;
      return integerColumn(width, words, validity);
    });
  }
}

function wordsOfPart(keys: Int32Array, first: number, stride: number, width: number, target: Int32Array): Int32Array {
  for (let word = 0; word < width; word++)
    for (let to = word, from = first + word; to < target.length; to += width, from += stride) target[to] = keys[from];
  return target;
}

function flagsOf(keys: Int32Array, word: number, stride: number, bit: number, size: number): Validity {
  const validity = scratch.bytes(size);
  for (let id = 0; id < size; id++) validity[id] = ~(keys[id * stride + word] >> bit) & 1;
  return validity;
}

function generateLoops(widths: readonly IntegerWidth[]): Loops {
  const setUp: Code[] = [];
  const loads: Code[] = [];
  const nullFlags = Array.from({ length: Math.ceil(widths.length / 32) }, () => newVariable("nulls"));
  const values = widths.flatMap((width, part) => {
    const [words, validity] = [newVariable("words"), newVariable("validity")];
    const own = Array.from({ length: width }, () => newVariable("key"));
    setUp.push(js`const ${words} = parts[${part}].words, ${validity} = parts[${part}].validity;`);
    loads.push(js`
      ${own.map((key, word) => js`let ${key} = ${words}[i * ${width} + ${word}];`)}
      if (${validity} !== null && ${validity}[i] === 0) {
        ${nullFlags[part >> 5]} |= ${1 << (part & 31)};
        ${own.map((key) => js`${key} = 0;`)}
      }`);
    return own;
  });
  const key = [...values, ...nullFlags];
  const matches = joinCode(
    key.map((word, at) => js`keys[base + ${at}] === ${word}`),
    js` && `,
  );
  const start = js`${nullFlags.map((flags) => js`let ${flags} = 0;`)} ${loads}`;
  const eachRow = (body: Code, copies: number): Code =>
    js`${setUp} ${rowLoop(js`0`, js`ids.length`, js`${start} ${body}`, copies)}`;
  const hash = js`let hash = 0;
    ${key.slice(1).map((word) => js`hash = Math.imul(hash ^ (hash >>> 13) ^ ${word}, 0x2c1b3c6d);`)}
    ids[i] = ${mixWord}(hash, ${key[0]});`;
  const search = js`const hash = ids[i];
    for (let slot = (hash >>> shift) << 1; ; slot = (slot + 2) & (slots.length - 1)) {
      const id = slots[slot] - 1;
      if (id < 0) {
        const base = table.size * ${key.length};
        ${key.map((word, at) => js`keys[base + ${at}] = ${word};`)}
        index.fill(slot, (ids[i] = table.size++), hash);
        ({ slots, shift } = index);
        break;
      }
      const base = id * ${key.length};
      if (slots[slot + 1] === hash && ${matches}) {
        ids[i] = id;
        break;
      }
    }`;
  return instantiate(js`return {
    hash(table, parts, ids) { ${eachRow(hash, key.length <= 4 ? 3 : 1)} },
    intern(table, parts, ids) {
      const { keys, index } = table;
      let { slots, shift } = index;
      ${eachRow(search, 1)}
    },
  };`);
}
