// Small seeded changes to valid input.

/** Gives a whole number below `limit`. */
export type Random = (limit: number) => number;

export function seededRandom(seed: number): Random {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return (limit) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  };
}

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random(items.length)];

/** Drops, repeats, replaces or inserts a few items. */
export function mutateList<Item>(random: Random, valid: readonly Item[], extras: readonly Item[]): Item[] {
  const items = [...valid];
  for (let edits = 1 + random(3); edits > 0; edits--) {
    const at = random(items.length + 1);
    const other = pick(random, random(2) ? valid : extras);
    pick(random, [
      () => items.splice(at, 1 + random(3)),
      () => items.splice(at, 0, other),
      () => items.splice(at, 1, other),
      () => items.splice(at, 1, other),
      () => items.splice(at, 0, ...items.slice(at, at + random(12))),
    ])();
  }
  return items;
}

export function mutateText(random: Random, text: string, extras: readonly string[]): Buffer {
  const bytes = Buffer.from(mutateList(random, text.match(/\w+|[^\w]/gu) ?? [], extras).join(""));
  if (random(10) === 0) return bytes.subarray(0, random(bytes.length));
  return random(5) === 0 ? mutateBytes(random, bytes) : bytes;
}

const EDGE_BYTES = [[0], [1], [0x7f], [0x80], [0xff], [0xff, 0xff, 0xff, 0x7f], [0xfe, 0xff, 0xff, 0xff, 0x07]];

/** Keeps the length, so that a file's offsets still lead to its pages. */
export function mutateBytes(random: Random, valid: Uint8Array): Buffer {
  const bytes = Buffer.from(valid);
  for (let edits = 1 + random(3); edits > 0; edits--) {
    const at = random(bytes.length);
    const flipped = [bytes[at] ^ (1 << random(8))];
    Buffer.from(pick(random, [flipped, flipped, [random(256)], pick(random, EDGE_BYTES)])).copy(bytes, at);
  }
  return bytes;
}

const ODD_VALUES = [null, true, -1, 0, 1e21, 2 ** 31, 0.5, "", "x", "%", "{", "__proto__", [], [null], {}, { a: {} }];

/** Valid JSON of another shape. It looks into JSON that is held as text. */
export function mutateJson(random: Random, value: unknown): unknown {
  if (typeof value === "string" && value.startsWith("{") && random(8)) {
    return JSON.stringify(mutateJson(random, JSON.parse(value)));
  }
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length === 0 || random(10) === 0) return pick(random, [...ODD_VALUES, undefined]);
  const key = pick(random, keys);
  return Object.assign(structuredClone(value), { [key]: mutateJson(random, value[key]) });
}
