import { type Hasher, SPARK_SEED, wordAt } from "./hasher.ts";

function mix(hash: number, word: number): number {
  const scaled = Math.imul(word, 0xcc9e2d51);
  const mixed = hash ^ Math.imul((scaled << 15) | (scaled >>> 17), 0x1b873593);
  return (Math.imul((mixed << 13) | (mixed >>> 19), 5) + 0xe6546b64) | 0;
}

function finish(hash: number, length: number): number {
  let mixed = hash ^ length;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

export function murmur3Bytes(bytes: Uint8Array, start: number, end: number, seed: number): number {
  let hash = seed;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, wordAt(bytes, at));
  // Unlike the standard, Spark mixes each last byte as a signed word of its own.
  for (; at < end; at++) hash = mix(hash, (bytes[at] << 24) >> 24);
  return finish(hash, end - start);
}

export class Murmur3 implements Hasher {
  private hash = SPARK_SEED;

  reset(): void {
    this.hash = SPARK_SEED;
  }

  int(value: number): void {
    this.hash = finish(mix(this.hash, value), 4);
  }

  long(low: number, high: number): void {
    this.hash = finish(mix(mix(this.hash, low), high), 8);
  }

  bytes(bytes: Uint8Array, start: number, end: number): void {
    this.hash = murmur3Bytes(bytes, start, end, this.hash);
  }

  result(): number {
    return this.hash;
  }
}
