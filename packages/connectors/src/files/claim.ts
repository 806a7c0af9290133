// Writers of one folder take turns to publish, or an overwrite would miss the files of another that has just ended.
// Each shows a claim and then looks for others, so two cannot both find themselves alone, and no lock needs breaking.
import type { Location } from "../storage/open.ts";
import { isAbandoned, ownedName } from "../storage/owner.ts";
import type { Entry } from "../storage/storage.ts";

/** For an owner that cannot be asked, such as one on another host. */
const LAPSE_MILLISECONDS = 60_000;
/** Longer than a look takes, or rivals would keep meeting. */
const MAX_PAUSE_MILLISECONDS = { disk: 20, objectStore: 1000 };
/** Our own claims that could not be removed. */
const spent = new Set<string>();

export async function withClaim({ storage, path }: Location, work: () => Promise<void>): Promise<void> {
  const own = ownedName("claim");
  const claim = `${path}/${own}`;
  const isRival = ({ name, modified }: Entry): boolean =>
    name.startsWith(".sparquet-claim-") &&
    name !== own &&
    !spent.has(name) &&
    Math.abs(Date.now() - modified) < LAPSE_MILLISECONDS &&
    !isAbandoned(name);
  const maxPause = MAX_PAUSE_MILLISECONDS[storage.isObjectStore ? "objectStore" : "disk"];
  try {
    for (;;) {
      await storage.create(claim).close();
      if (!(await storage.list(path)).some(isRival)) return await work();
      await storage.remove(claim);
      await new Promise((resume) => setTimeout(resume, Math.random() * maxPause));
    }
  } finally {
    // A claim that stays behind lapses, and must not turn a published write into a failure.
    await storage.remove(claim).catch(() => spent.add(own));
  }
}
