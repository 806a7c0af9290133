/**
 * An open-addressing index from hashes to ids. A slot is two words: the id plus one, or 0 when it is empty, and the
 * hash. A search starts at `(hash >>> shift) << 1` and steps by two.
 */
export class Slots {
  shift: number;
  slots: Int32Array;
  private filled = 0;

  constructor(bits = 5) {
    this.shift = 32 - bits;
    this.slots = new Int32Array(2 << bits);
  }

  /** Fills an empty slot. This may replace `slots` and `shift`. */
  fill(slot: number, id: number, hash: number): void {
    this.slots[slot] = id + 1;
    this.slots[slot + 1] = hash;
    // Small tables grow faster: they are cheap, and a sparse one mispredicts less.
    if (++this.filled * 4 > this.slots.length) this.grow(this.slots.length < 1 << 16 ? 2 : 1);
  }

  clear(): void {
    if (this.filled > 0) this.slots.fill(0);
    this.filled = 0;
  }

  reserve(count: number): void {
    if (count * 4 > this.slots.length) this.grow(Math.ceil(Math.log2((count * 4) / this.slots.length)));
  }

  private grow(step: number): void {
    const old = this.slots;
    const slots = new Int32Array(old.length << step);
    const shift = this.shift - step;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (old[from + 1] >>> shift) << 1;
      while (slots[slot] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
    this.shift = shift;
  }
}

const CACHED_SLOT_WORDS = 1 << 16;

/**
 * Reads the first slot of each hash, for the cache's sake. In a loop with no branch the misses overlap, where in the
 * search each would wait its turn. The result only keeps the loop from being optimized away.
 */
export function touchSlots(slots: Int32Array, shift: number, hashes: Int32Array): number {
  let seen = 0;
  if (slots.length > CACHED_SLOT_WORDS)
    for (let i = 0; i < hashes.length; i++) seen |= slots[(hashes[i] >>> shift) << 1];
  return seen;
}
