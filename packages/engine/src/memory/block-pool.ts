import { type Budget, charge, hasRoom, refund } from "./budget.ts";

export const BLOCK_BYTES = 2 << 20;
/** A block's first word says whether it is in use, so that any thread can give it back to the one that made it. */
export const BLOCK_HEADER_BYTES = 8;

/** One thread's shared buffers. They are reused, since the collector frees one only when every thread has dropped it. */
export class BlockPool {
  private flags: Int32Array<SharedArrayBuffer>[] = [];
  private searchFrom = 0;

  constructor(readonly budget: Budget) {}

  /** Gives nothing when the budget is spent. */
  acquire(size: number): SharedArrayBuffer | undefined {
    // An outsize block is not reused, and lingers after its release while others take its place in the budget.
    if (!hasRoom(this.budget, size, size > BLOCK_BYTES ? 1 / 2 : 1)) return undefined;
    charge(this.budget, size);
    if (size !== BLOCK_BYTES) return new SharedArrayBuffer(size);
    const flag = this.findFree() ?? this.flags[this.flags.push(new Int32Array(new SharedArrayBuffer(size), 0, 1)) - 1];
    Atomics.store(flag, 0, 1);
    return flag.buffer;
  }

  /** Lets go of the blocks that are not in use. */
  trim(): void {
    this.flags = this.flags.filter((flag) => Atomics.load(flag, 0) === 1);
  }

  private findFree(): Int32Array<SharedArrayBuffer> | undefined {
    for (let tried = 0; tried < this.flags.length; tried++) {
      const flag = this.flags[this.searchFrom++ % this.flags.length];
      if (Atomics.load(flag, 0) === 0) return flag;
    }
    return undefined;
  }
}

export function releaseBlock(block: SharedArrayBuffer, budget: Budget): void {
  refund(budget, block.byteLength);
  Atomics.store(new Int32Array(block, 0, 1), 0, 0);
}
