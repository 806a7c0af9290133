import { readInt64 } from "../../columns/words.ts";
import type { Exact } from "../../types/exact.ts";
import { type Hasher, SPARK_SEED, wordAt } from "./hasher.ts";
import { Word64 } from "./word64.ts";

const PRIME_1 = new Word64().set(0x9e3779b1, 0x85ebca87);
const PRIME_2 = new Word64().set(0xc2b2ae3d, 0x27d4eb4f);
const PRIME_3 = new Word64().set(0x165667b1, 0x9e3779f9);
const PRIME_4 = new Word64().set(0x85ebca77, 0xc2b2ae63);
const PRIME_5 = new Word64().set(0x27d4eb2f, 0x165667c5);
const STRIPE_BYTES = 32;
/** What each of a stripe's four lanes adds to the seed, and by how much it is rotated at the end. */
const LANE_STARTS = [
  new Word64().copy(PRIME_1).add(PRIME_2),
  PRIME_2,
  new Word64(),
  new Word64(-1, -1).multiply(PRIME_1),
];
const LANE_ROTATIONS = [1, 7, 12, 18];

export class XxHash64 implements Hasher {
  private readonly hash = new Word64();
  private readonly input = new Word64();
  private readonly lanes = LANE_STARTS.map(() => new Word64());
  private readonly words = new Int32Array(2);

  reset(): void {
    this.hash.set(0, SPARK_SEED);
  }

  int(value: number): void {
    this.hash.add(PRIME_5).add(this.input.set(0, 4));
    this.mixInt(value);
    this.finish();
  }

  long(low: number, high: number): void {
    this.hash.add(PRIME_5).add(this.input.set(0, 8));
    this.mixLong(low, high);
    this.finish();
  }

  bytes(bytes: Uint8Array, start: number, end: number): void {
    const { hash, input } = this;
    let at = end - ((end - start) % STRIPE_BYTES);
    if (at > start) this.mixStripes(bytes, start, at);
    else hash.add(PRIME_5);
    hash.add(input.set(0, end - start));
    for (; at + 8 <= end; at += 8) this.mixLong(wordAt(bytes, at), wordAt(bytes, at + 4));
    for (; at + 4 <= end; at += 4) this.mixInt(wordAt(bytes, at));
    for (; at < end; at++) hash.xor(input.set(0, bytes[at]).multiply(PRIME_5)).rotateLeft(11).multiply(PRIME_1);
    this.finish();
  }

  result(): Exact {
    this.words[0] = this.hash.low;
    this.words[1] = this.hash.high;
    return readInt64(this.words, 0);
  }

  private mixStripes(bytes: Uint8Array, start: number, end: number): void {
    const { hash, input, lanes } = this;
    for (let lane = 0; lane < 4; lane++) lanes[lane].copy(hash).add(LANE_STARTS[lane]);
    for (let at = start; at < end; at += 8) {
      input.set(wordAt(bytes, at + 4), wordAt(bytes, at)).multiply(PRIME_2);
      lanes[((at - start) >> 3) & 3].add(input).rotateLeft(31).multiply(PRIME_1);
    }
    hash.set(0, 0);
    for (let lane = 0; lane < 4; lane++) hash.add(input.copy(lanes[lane]).rotateLeft(LANE_ROTATIONS[lane]));
    for (const lane of lanes)
      hash.xor(lane.multiply(PRIME_2).rotateLeft(31).multiply(PRIME_1)).multiply(PRIME_1).add(PRIME_4);
  }

  private mixInt(value: number): void {
    this.hash.xor(this.input.set(0, value).multiply(PRIME_1)).rotateLeft(23).multiply(PRIME_2).add(PRIME_3);
  }

  private mixLong(low: number, high: number): void {
    this.input.set(high, low).multiply(PRIME_2).rotateLeft(31).multiply(PRIME_1);
    this.hash.xor(this.input).rotateLeft(27).multiply(PRIME_1).add(PRIME_4);
  }

  private finish(): void {
    this.hash.xorRight(33).multiply(PRIME_2).xorRight(29).multiply(PRIME_3).xorRight(32);
  }
}
