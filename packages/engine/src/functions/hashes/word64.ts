/** A 64-bit integer that is changed in place, as two signed halves: a bigint would allocate at each step. */
export class Word64 {
  constructor(
    public high = 0,
    public low = 0,
  ) {}

  set(high: number, low: number): this {
    this.high = high | 0;
    this.low = low | 0;
    return this;
  }

  copy({ high, low }: Word64): this {
    return this.set(high, low);
  }

  add({ high, low }: Word64): this {
    const sum = (this.low + low) | 0;
    return this.set(this.high + high + (sum >>> 0 < low >>> 0 ? 1 : 0), sum);
  }

  xor({ high, low }: Word64): this {
    return this.set(this.high ^ high, this.low ^ low);
  }

  multiply({ high, low }: Word64): this {
    const product = Math.imul(this.low, low);
    // The double's rounding error is far below the half that is added.
    const carry = (((this.low >>> 0) * (low >>> 0) - (product >>> 0)) * 2 ** -32 + 0.5) | 0;
    return this.set(carry + Math.imul(this.low, high) + Math.imul(this.high, low), product);
  }

  /** By 1 to 31 bits. */
  rotateLeft(bits: number): this {
    const { high, low } = this;
    return this.set((high << bits) | (low >>> (32 - bits)), (low << bits) | (high >>> (32 - bits)));
  }

  /** `x ^= x << bits`, for 1 to 31 bits. */
  xorLeft(bits: number): this {
    const { high, low } = this;
    return this.set(high ^ ((high << bits) | (low >>> (32 - bits))), low ^ (low << bits));
  }

  /** `x ^= x >>> bits`, for 1 to 63 bits. */
  xorRight(bits: number): this {
    const { high, low } = this;
    if (bits >= 32) return this.set(high, low ^ (high >>> (bits - 32)));
    return this.set(high ^ (high >>> bits), low ^ ((low >>> bits) | (high << (32 - bits))));
  }
}
