import { grown } from "../columns/allocator.ts";
import type { IntegerColumn, IntegerWidth, Validity } from "../columns/column.ts";
import { BATCH_ROWS, integerColumn } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { type Code, instantiate, joinCode, js, newVariable, rowLoop } from "../expressions/code.ts";
import { mixWord } from "./hash.ts";
import { Slots, touchSlots } from "./slots.ts";

// V8 is slow to optimize a longer loop, and then gives up.
const MOST_GENERATED_WORDS = 40;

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
    this.loops = this.stride > MOST_GENERATED_WORDS ? wideLoops(this.stride) : generateLoops(widths);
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

/** The rows are first laid out after the keys, and one that is new then moves up to them. */
function wideLoops(stride: number): Loops {
  return {
    hash({ keys, size }, parts, ids) {
      const first = size * stride;
      const firstFlags = stride - Math.ceil(parts.length / 32);
      keys.fill(0, first, first + ids.length * stride);
      let word = 0;
      for (const [at, part] of parts.entries()) {
        layOut(part, keys.subarray(first), stride, word, firstFlags + (at >> 5), 1 << (at & 31));
        word += part.width;
      }
      for (let i = 0; i < ids.length; i++) ids[i] = hashKey(keys, first + i * stride, stride);
    },
    intern(table, _, ids) {
      const { keys, index } = table;
      for (let i = 0, from = table.size * stride; i < ids.length; i++, from += stride) {
        const { slots, shift } = index;
        const hash = ids[i];
        let slot = (hash >>> shift) << 1;
        while (
          slots[slot] !== 0 &&
          !(slots[slot + 1] === hash && sameKey(keys, (slots[slot] - 1) * stride, from, stride))
        )
          slot = (slot + 2) & (slots.length - 1);
        ids[i] = slots[slot] - 1;
        if (ids[i] >= 0) continue;
        keys.copyWithin(table.size * stride, from, from + stride);
        ids[i] = table.size++;
        index.fill(slot, ids[i], hash);
      }
    },
  };
}

function layOut(
  part: IntegerColumn,
  rows: Int32Array,
  stride: number,
  first: number,
  flags: number,
  bit: number,
): void {
  const { words, width, validity, length } = part;
  for (let word = 0; word < width; word++) {
    for (let i = 0, at = 0; i < length; i++, at += stride) {
      if (validity === null || validity[i] === 1) rows[at + first + word] = words[i * width + word];
      else rows[at + flags] |= bit;
    }
  }
}

function hashKey(keys: Int32Array, from: number, count: number): number {
  let hash = 0;
  for (let at = from; at < from + count; at++) hash = mixWord(hash, keys[at]);
  return hash;
}

function sameKey(keys: Int32Array, a: number, b: number, count: number): boolean {
  for (let word = 0; word < count; word++) if (keys[a + word] !== keys[b + word]) return false;
  return true;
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
