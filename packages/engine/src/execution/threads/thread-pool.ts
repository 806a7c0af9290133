import type { Worker } from "node:worker_threads";
import { SparquetError } from "../../errors/sparquet-error.ts";
import type { Job, ThreadReport, ThreadResources } from "./job.ts";
import { runJob } from "./run-job.ts";

const IDLE_MILLISECONDS_BEFORE_TRIM = 2000;

/** Who takes part in a job is settled by whichever thread first writes the worker's cell of `roles`. */
export const UNDECIDED = 0;
export const JOINED = 1;
const EXCUSED = 2;

export type Request =
  { readonly id: number; readonly job: Job; readonly roles: Int32Array; readonly seat: number } | "trim";

export type Reply = { readonly id: number; readonly report: ThreadReport } | "ready";

/** The main thread, which works too, and workers that start only when a job is large enough to need them. */
export class ThreadPool {
  private readonly members: Member[] = [];
  private lastJobId = 0;
  private isStopped = false;
  private trimTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly resources: ThreadResources,
    private readonly workerUrl: URL,
    readonly threads: number,
    readonly stress: boolean,
    private readonly onWorkersReady?: () => void,
  ) {}

  /** Starts as many workers as can help with this many pieces. */
  async start(pieces: number): Promise<Member[]> {
    const count = Math.min(pieces, this.threads) - 1;
    if (count <= 0) return [];
    const { Worker } = await import("node:worker_threads");
    if (this.isStopped) return [];
    for (let seat = 0; seat < count; seat++) {
      if (this.members[seat]?.isAlive) continue;
      // The host's own flags, such as a test runner's loader, would only slow a worker or break it.
      const options = { workerData: this.resources.pool.budget, execArgv: [], trackUnmanagedFds: false };
      this.members[seat] = new Member(new Worker(this.workerUrl, options), () => {
        if (this.members.every((member) => member.isReady)) this.onWorkersReady?.();
      });
    }
    return this.members.slice(0, count);
  }

  async run(job: Job, isLarge: boolean): Promise<ThreadReport[]> {
    const members = isLarge || this.stress ? await this.start(job.pieces) : [];
    const id = ++this.lastJobId;
    const roles = new Int32Array(members.length > 0 ? new SharedArrayBuffer(4 * members.length) : new ArrayBuffer(0));
    const replies = members.map((member, seat) => member.ask({ id, job, roles, seat }));
    if (this.stress) await Promise.all(replies);
    const own = await runJob(job, this.resources);
    // Nobody waits for a worker that was too late to get a piece.
    const joined = replies.filter((_, seat) => {
      const hasJoined = Atomics.compareExchange(roles, seat, UNDECIDED, EXCUSED) === JOINED;
      if (!hasJoined) members[seat].forget(id);
      return hasJoined;
    });
    const reports = [own, ...(await Promise.all(joined))];
    this.trimWhenIdle();
    const death = members.find((member) => !member.isAlive)?.death;
    if (!death) return reports.filter((report) => report !== undefined);
    const failure = { piece: -1, details: death.details };
    const lost = {
      branches: own.branches.map(() => ({ chunks: [], written: [], failure })),
      piecesScanned: 0,
      rowsScanned: 0,
    };
    return [...reports.filter((report) => report !== undefined), lost];
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.trimTimer);
    await Promise.all(this.members.splice(0).map((member) => member.worker.terminate()));
  }

  private trimWhenIdle(): void {
    this.trimTimer ??= setTimeout(() => {
      this.resources.pool.trim();
      for (const { worker } of this.members) worker.postMessage("trim" satisfies Request);
    }, IDLE_MILLISECONDS_BEFORE_TRIM).unref();
    this.trimTimer.refresh();
  }
}

class Member {
  death: SparquetError | undefined;
  isReady = false;
  private readonly waiting = new Map<number, (report: ThreadReport | undefined) => void>();

  constructor(
    readonly worker: Worker,
    onReady: () => void,
  ) {
    worker.on("message", (reply: Reply) => {
      if (reply !== "ready") return this.forget(reply.id, reply.report);
      this.isReady = true;
      onReady();
    });
    worker.on("error", (error) => this.die(error.message));
    worker.on("exit", (code) => this.die(`it exited with code ${code}`));
    worker.unref();
  }

  get isAlive(): boolean {
    return !this.death;
  }

  /** Gives nothing if the worker dies. */
  ask(request: Exclude<Request, "trim">): Promise<ThreadReport | undefined> {
    this.worker.postMessage(request);
    this.worker.ref();
    return new Promise((resolve) => this.waiting.set(request.id, resolve));
  }

  forget(id: number, report?: ThreadReport): void {
    this.waiting.get(id)?.(report);
    this.waiting.delete(id);
    if (this.waiting.size === 0) this.worker.unref();
  }

  private die(cause: string): void {
    this.death ??= new SparquetError({ errorClass: "WORKER_FAILED", message: `A worker thread stopped: ${cause}.` });
    for (const id of [...this.waiting.keys()]) this.forget(id);
  }
}
