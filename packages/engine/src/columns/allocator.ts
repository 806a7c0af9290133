/** Where a column's arrays come from. Their contents are arbitrary until written. */
export interface Allocator {
  int32(length: number): Int32Array;
  float64(length: number): Float64Array;
  bytes(length: number): Uint8Array;
}

export const heap: Allocator = {
  int32: (length) => new Int32Array(length),
  float64: (length) => new Float64Array(length),
  bytes: (length) => new Uint8Array(length),
};

/** For what other threads must see, and is left to the collector. */
export const sharedHeap: Allocator = {
  int32: (length) => new Int32Array(new SharedArrayBuffer(length * 4)),
  float64: (length) => new Float64Array(new SharedArrayBuffer(length * 8)),
  bytes: (length) => new Uint8Array(new SharedArrayBuffer(length)),
};

/** Cuts arrays from larger buffers, each at a multiple of 8 bytes. */
export abstract class BlockAllocator implements Allocator {
  protected block: ArrayBufferLike = new ArrayBuffer(0);
  protected used = 0;

  /** Moves `block` and `used` to where there is room for this many bytes. */
  protected abstract makeRoom(size: number): void;

  int32(length: number): Int32Array {
    const offset = this.claim(length * 4);
    return new Int32Array(this.block, offset, length);
  }

  float64(length: number): Float64Array {
    const offset = this.claim(length * 8);
    return new Float64Array(this.block, offset, length);
  }

  bytes(length: number): Uint8Array {
    const offset = this.claim(length);
    return new Uint8Array(this.block, offset, length);
  }

  private claim(size: number): number {
    const padded = Math.ceil(size / 8) * 8;
    if (this.used + padded > this.block.byteLength) this.makeRoom(padded);
    this.used += padded;
    return this.used - padded;
  }
}

/** Memory that is filled and emptied whole, again and again. */
export class Arena extends BlockAllocator {
  protected makeRoom(size: number): void {
    this.block = new ArrayBuffer(Math.max(size, this.block.byteLength * 2));
    this.used = 0;
  }

  /** Of the latest block, which is at least half of all. */
  get usedBytes(): number {
    return this.used;
  }

  /** Ends the life of every array given so far. */
  reset(): void {
    this.used = 0;
  }
}

/** A longer copy, with at least the given length. The new part is zero. */
export function grown<T extends Int32Array | Float64Array | Uint8Array>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  copy.set(array);
  return copy;
}
