import { type Allocator, BlockAllocator } from "./allocator.ts";

const BLOCK_BYTES = 2 << 20;
// Fresh memory costs a page fault for every 4 KB.
const BYTES_KEPT = 48 << 20;
// The tests set this, so that an array used past its scope gives garbage at once instead of now and then.
const POISONS = process.env.SPARQUET_POISON_SCRATCH === "1";

class Stack extends BlockAllocator {
  private readonly blocks: ArrayBuffer[] = [];
  private blocksInUse = 0;
  private depth = 0;

  protected makeRoom(size: number): void {
    if (this.depth === 0) {
      this.block = new ArrayBuffer(size);
    } else {
      const kept = this.blocks[this.blocksInUse];
      this.block =
        kept && kept.byteLength >= size ? kept : new ArrayBuffer(Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES);
      this.blocks[this.blocksInUse++] = this.block;
    }
    this.used = 0;
  }

  scope<T>(work: () => T): T {
    const { block, used, blocksInUse } = this;
    this.depth++;
    try {
      return work();
    } finally {
      if (POISONS) this.poison(block, used, blocksInUse);
      this.block = block;
      this.used = used;
      this.blocksInUse = blocksInUse;
      if (--this.depth === 0) this.trim();
    }
  }

  private trim(): void {
    let bytes = 0;
    for (const [index, block] of this.blocks.entries()) {
      bytes += block.byteLength;
      if (bytes > BYTES_KEPT) this.blocks.length = index;
    }
  }

  private poison(block: ArrayBufferLike, used: number, blocksInUse: number): void {
    for (const freed of [block, ...this.blocks.slice(blocksInUse, this.blocksInUse)]) {
      new Uint8Array(freed).fill(0xa5, freed === block ? used : 0, freed === this.block ? this.used : undefined);
    }
  }
}

const stack = new Stack();

/**
 * This thread's memory for short-lived arrays. An array lives until the enclosing `withScratch` returns; outside
 * any, it is an ordinary one. Reusing the same few megabytes keeps batches in cache and the collector idle.
 */
export const scratch: Allocator = stack;

/** `work` must be synchronous. */
export function withScratch<T>(work: () => T): T {
  return stack.scope(work);
}
