import type { Exact } from "../../types/exact.ts";
import { murmur3Bytes } from "../hashes/murmur3.ts";
import { Word64 } from "../hashes/word64.ts";

/** The seed of Scala's `MurmurHash3.bytesHash`. */
const ARRAY_SEED = 0x3c074a61;

/** Spark's `XORShiftRandom`, with the methods that it takes from `java.util.Random`. */
export class XorShiftRandom {
  private readonly state: Word64;
  private spareGaussian: number | undefined;

  constructor(seed: Exact) {
    const bytes = Buffer.alloc(8);
    bytes.writeBigInt64BE(BigInt.asIntN(64, BigInt(seed)));
    const low = murmur3Bytes(bytes, 0, 8, ARRAY_SEED);
    this.state = new Word64(murmur3Bytes(bytes, 0, 8, low), low);
  }

  nextInt(): number {
    return this.state.xorLeft(21).xorRight(35).xorLeft(4).low;
  }

  nextDouble(): number {
    return ((this.nextInt() & (2 ** 26 - 1)) * 2 ** 27 + (this.nextInt() & (2 ** 27 - 1))) * 2 ** -53;
  }

  nextGaussian(): number {
    const spare = this.spareGaussian;
    this.spareGaussian = undefined;
    if (spare !== undefined) return spare;
    for (;;) {
      const [x, y] = [2 * this.nextDouble() - 1, 2 * this.nextDouble() - 1];
      const square = x * x + y * y;
      if (square >= 1 || square === 0) continue;
      const factor = Math.sqrt((-2 * Math.log(square)) / square);
      this.spareGaussian = y * factor;
      return x * factor;
    }
  }
}
