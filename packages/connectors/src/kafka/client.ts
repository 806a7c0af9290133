// A connection to the brokers that is made anew after a failure, for a limited time.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fail, isSparquetError } from "@sparquet/engine";
import type { Cluster } from "kafkajs";
import { type ClientSettings, newCluster } from "./kafkajs.ts";

const RETRY_FOR_MS = 8000;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

/** Kafka's own name for the failure is `type`. */
type Failure = Error & { readonly type?: string; readonly retriable?: boolean; readonly cause?: Failure };

export function rootCause(error: unknown): Failure {
  const { cause } = error as Failure;
  return cause ? rootCause(cause) : (error as Failure);
}

export class Client {
  private cluster: Cluster | undefined;
  private connections = 0;

  constructor(
    readonly settings: ClientSettings,
    private readonly signal?: AbortSignal,
    private readonly createsTopics = false,
  ) {
    // Each socket listens to it.
    if (signal) setMaxListeners(0, signal);
  }

  /** One call at a time. `work` may run again after it fails, and must leave no request unanswered. */
  async attempt<Result>(work: (cluster: Cluster) => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + RETRY_FOR_MS;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      try {
        return await work(this.cluster ?? (await this.connect()));
      } catch (error) {
        await this.close();
        if (this.signal?.aborted) fail("CANCELLED", "The run was cancelled.");
        if (isSparquetError(error)) throw error;
        const { retriable, message } = rootCause(error);
        if (!retriable || performance.now() > deadline) {
          fail("KAFKA_ERROR", `Kafka at ${this.settings.brokers.join(", ")}: ${message}`);
        }
        await sleep(pause);
      }
    }
  }

  async close(): Promise<void> {
    const { cluster } = this;
    this.cluster = undefined;
    await cluster?.disconnect();
  }

  /** Each new connection begins with the next of the bootstrap servers. */
  private async connect(): Promise<Cluster> {
    const { brokers } = this.settings;
    const first = brokers[this.connections++ % brokers.length];
    this.cluster = newCluster({ ...this.settings, brokers: [first] }, this.createsTopics, this.signal);
    await this.cluster.connect();
    return this.cluster;
  }
}
