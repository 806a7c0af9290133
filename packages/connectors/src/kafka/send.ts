// Sends stored rows as messages: one batch in flight for each partition, so each keeps its order.
import { type Column, fail, type StoredTable, type ValueReader, valueReader } from "@sparquet/engine";
import type { PartitionMetadata } from "kafkajs";
import type { CodecName } from "../compression/codecs.ts";
import { type Client, rootCause } from "./client.ts";
import { javaPartitioner, produce } from "./kafkajs.ts";
import { encodeBatch, type Header, type Message } from "./record-batch.ts";

/** Under a broker's usual limit of 1 MB. It is halved whenever a broker finds a batch too large. */
const BATCH_BYTES = 900_000;
const WAITING_BYTES = 2 << 20;
/** At least what a record, or a header, takes besides its bytes. */
const OVERHEAD_BYTES = 30;
const TOO_LARGE = ["MESSAGE_TOO_LARGE", "RECORD_LIST_TOO_LARGE"];

interface Outgoing extends Message {
  readonly partition: number | null;
  readonly size: number;
}

export class Sender {
  acknowledged = 0;
  private batchBytes: number;

  constructor(
    private readonly client: Client,
    private readonly topic: string,
    private readonly codec: CodecName,
    requestBytes = BATCH_BYTES,
  ) {
    this.batchBytes = Math.min(requestBytes, BATCH_BYTES);
  }

  /** The rows have the columns of `messagesOf`. */
  async send(rows: StoredTable): Promise<void> {
    const { topic } = this;
    const partitionMetadata = await this.client.attempt(async (cluster): Promise<PartitionMetadata[]> => {
      await cluster.addTargetTopic(topic);
      return cluster.findTopicPartitionMetadata(topic);
    });
    requireSendable(rows, topic, partitionMetadata.length);
    const choose = javaPartitioner();
    const queues: Outgoing[][] = partitionMetadata.map(() => []);
    let waiting = 0;
    for (const message of messagesIn(rows)) {
      const key = message.key && Buffer.from(message.key.buffer, message.key.byteOffset, message.key.length);
      queues[message.partition ?? choose({ topic, partitionMetadata, message: { key, value: null } })].push(message);
      waiting += message.size;
      if (waiting < WAITING_BYTES) continue;
      await this.flush(queues);
      waiting = 0;
    }
    await this.flush(queues);
  }

  private async flush(queues: readonly Outgoing[][]): Promise<void> {
    while (queues.some((queue) => queue.length > 0)) {
      await this.client.attempt(async (cluster) => {
        const sendSome = async (queue: Outgoing[], partition: number): Promise<void> => {
          const { count, size } = firstThatFit(queue, this.batchBytes);
          if (count === 0) return;
          const batch = await encodeBatch(queue.slice(0, count), this.codec);
          try {
            await produce(cluster, { topic: this.topic, partition }, batch, this.client.settings.requestTimeout);
          } catch (error) {
            if (count === 1 || !TOO_LARGE.includes(rootCause(error).type ?? "")) throw error;
            this.batchBytes = Math.min(this.batchBytes, size / 2);
            return;
          }
          queue.splice(0, count);
          this.acknowledged += count;
        };
        const outcomes = await Promise.allSettled(queues.map(sendSome));
        for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
      });
    }
  }
}

function firstThatFit(queue: readonly Outgoing[], room: number): { count: number; size: number } {
  let [count, size] = [0, 0];
  while (count < queue.length && (count === 0 || size + queue[count].size <= room)) size += queue[count++].size;
  return { count, size };
}

/** Before the first message goes, so that a bad row sends nothing. */
function requireSendable(rows: StoredTable, topic: string, partitions: number): void {
  const refuse = (problem: string): never => fail("KAFKA_ERROR", `A message for the topic ${topic} has ${problem}.`);
  for (const { columns, length } of rows.batches()) {
    const [, , partitionAt, timestampAt, headersAt] = readersOf(rows, columns);
    for (let row = 0; row < length; row++) {
      const partition = (partitionAt(row) ?? 0) as number;
      if (partition < 0 || partition >= partitions) refuse(`the partition ${partition}, and there are ${partitions}`);
      if (((timestampAt(row) ?? 0) as number) < 0) refuse("a timestamp before 1970");
      const headers = headersAt(row) as readonly (Header | null)[] | null;
      if (headers?.some((header) => typeof header?.[0] !== "string")) refuse("a header with no key");
    }
  }
}

function readersOf({ schema }: StoredTable, columns: readonly Column[]): ValueReader[] {
  return schema.map(({ type }, index) => valueReader(type, columns[index]));
}

function* messagesIn(rows: StoredTable): Iterable<Outgoing> {
  for (const { columns, length } of rows.batches()) {
    const [keyAt, valueAt, partitionAt, timestampAt, headersAt] = readersOf(rows, columns);
    const now = Date.now();
    for (let row = 0; row < length; row++) {
      const [key, value] = [keyAt(row), valueAt(row)] as (Uint8Array | null)[];
      const headers = (headersAt(row) ?? []) as readonly Header[];
      const micros = timestampAt(row) as number | bigint | null;
      let size = OVERHEAD_BYTES + (key?.length ?? 0) + (value?.length ?? 0);
      for (const [name, content] of headers) size += OVERHEAD_BYTES + name.length * 3 + (content?.length ?? 0);
      const timestamp = micros === null ? now : Number(BigInt(micros) / 1000n);
      yield { key, value, headers, size, timestamp, partition: partitionAt(row) as number | null };
    }
  }
}
