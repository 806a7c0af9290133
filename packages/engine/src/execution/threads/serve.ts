import type { MessagePort } from "node:worker_threads";
import type { ThreadCode } from "../../io/thread-code.ts";
import { BlockPool } from "../../memory/block-pool.ts";
import type { Budget } from "../../memory/budget.ts";
import { runJob } from "./run-job.ts";
import { JOINED, type Reply, type Request, UNDECIDED } from "./thread-pool.ts";

/** The whole life of a worker thread. `budget` is its `workerData`. */
export function serveJobs(port: MessagePort, budget: Budget, code: ThreadCode): void {
  const resources = { code, pool: new BlockPool(budget) };
  port.on("message", async (request: Request) => {
    if (request === "trim") return resources.pool.trim();
    const { id, job, roles, seat } = request;
    if (Atomics.compareExchange(roles, seat, UNDECIDED, JOINED) !== UNDECIDED) return;
    port.postMessage({ id, report: await runJob(job, resources) } satisfies Reply);
  });
  port.postMessage("ready" satisfies Reply);
}
