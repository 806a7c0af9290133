import type { Storage } from "./storage.ts";

const WIDTH = 16;

type Work<Item, Result> = (item: Item, index: number) => Promise<Result>;

/** Several at a time where each waits for the network, and otherwise in turn. */
export function mapOn<Item, Result>(
  storage: Storage,
  items: readonly Item[],
  work: Work<Item, Result>,
): Promise<Result[]> {
  return inParallel(items, work, storage.isObjectStore ? WIDTH : 1);
}

/** A failure is thrown only once nothing is running, so that no request outlives the clean-up or its buffer. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  work: Work<Item, Result>,
  width = WIDTH,
): Promise<Result[]> {
  const results: Result[] = [];
  let first: { index: number; error: unknown } | undefined;
  let next = 0;
  const lane = async (): Promise<void> => {
    while (!first && next < items.length) {
      const index = next++;
      try {
        results[index] = await work(items[index], index);
      } catch (error) {
        first = earlier(first, { index, error });
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, lane));
  if (first) throw first.error;
  return results;
}

function earlier<Failure extends { index: number }>(known: Failure | undefined, other: Failure): Failure {
  return known && known.index < other.index ? known : other;
}
