// All that we use of kafkajs's internals, which is why its version is pinned. Its public producer can skip a
// partition when it retries, its consumer needs a group, and both turn headers into an object, which loses their order.
import { createRequire } from "node:module";
import { addAbortSignal } from "node:stream";
import type * as KafkaJs from "kafkajs";

const load = createRequire(import.meta.url);
const internal = (path: string) => load(`kafkajs/src/${path}`);

const Cluster = internal("cluster");
const Encoder = internal("protocol/encoder");
const Decoder = internal("protocol/decoder");
const { createErrorFromCode } = internal("protocol/error");
const { createLogger } = internal("loggers");

export const crc32c: (bytes: Uint8Array) => number = internal("protocol/recordBatch/crc32C");
export const javaPartitioner: KafkaJs.ICustomPartitioner = internal("producer/partitioners").DefaultPartitioner;

const PRODUCE = 0;
const UNKNOWN_TOPIC_OR_PARTITION = 3;
const ALL_REPLICAS = -1;
const READ_UNCOMMITTED = 0;
const FETCH_BYTES = 4 << 20;
const FETCH_WAIT_MS = 500;

export type ClientSettings = Pick<KafkaJs.KafkaConfig, "ssl" | "sasl" | "clientId"> & {
  readonly brokers: readonly string[];
  readonly requestTimeout: number;
};

export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

/** It never retries: that is the caller's to do, on a new cluster. */
export function newCluster(
  settings: ClientSettings,
  allowAutoTopicCreation: boolean,
  signal?: AbortSignal,
): KafkaJs.Cluster {
  const connect: KafkaJs.ISocketFactory = internal("network/socketFactory")();
  const socketFactory: KafkaJs.ISocketFactory = (to) => (signal ? addAbortSignal(signal, connect(to)) : connect(to));
  return new Cluster({
    ...settings,
    logger: createLogger({ level: 0, logCreator: () => () => {} }),
    socketFactory,
    connectionTimeout: 3000,
    authenticationTimeout: 10_000,
    enforceRequestTimeout: true,
    metadataMaxAge: 300_000,
    retry: { retries: 0 },
    isolationLevel: READ_UNCOMMITTED,
    allowAutoTopicCreation,
  });
}

/** Returns once every replica has the batch. The versions here are the first with Zstandard, from Kafka 2.1. */
export async function produce(
  cluster: KafkaJs.Cluster,
  target: TopicPartition,
  recordBatch: Buffer,
  timeoutMs: number,
): Promise<void> {
  const body = new Encoder().writeString(null).writeInt16(ALL_REPLICAS).writeInt32(timeoutMs);
  body.writeInt32(1).writeString(target.topic).writeInt32(1).writeInt32(target.partition).writeBytes(recordBatch);
  const request = { apiKey: PRODUCE, apiVersion: 7, apiName: "Produce", encode: async () => body };
  await askLeader(cluster, target, request, internal("protocol/requests/produce/v7/response"));
}

/** The record batches from the one that holds `offset` on. The last may be cut short. */
export function fetchRecords(cluster: KafkaJs.Cluster, source: TopicPartition, offset: number): Promise<Buffer> {
  const partitions = [{ partition: source.partition, fetchOffset: offset, maxBytes: FETCH_BYTES }];
  const request = internal("protocol/requests/fetch/v10/request")({
    replicaId: -1,
    maxWaitTime: FETCH_WAIT_MS,
    minBytes: 1,
    maxBytes: FETCH_BYTES,
    isolationLevel: READ_UNCOMMITTED,
    topics: [{ topic: source.topic, partitions }],
  });
  return askLeader(cluster, source, request, { decode: async (bytes: Buffer) => bytes, parse: recordsIn });
}

async function recordsIn(response: Buffer): Promise<Buffer> {
  const decoder = new Decoder(response);
  const checkAfter = (skippedBytes: number): void => {
    decoder.forward(skippedBytes);
    const code = decoder.readInt16();
    if (code !== 0) throw createErrorFromCode(code);
  };
  checkAfter(4);
  decoder.forward(4);
  if (decoder.readInt32() === 0) return Buffer.alloc(0);
  decoder.readString();
  checkAfter(8);
  // Three offsets, then the aborted transactions.
  decoder.forward(24);
  decoder.forward(Math.max(0, decoder.readInt32()) * 16);
  return decoder.readBytes() ?? Buffer.alloc(0);
}

async function askLeader<Answer>(
  cluster: KafkaJs.Cluster,
  { topic, partition }: TopicPartition,
  request: object,
  response: object,
): Promise<Answer> {
  await cluster.addTargetTopic(topic);
  const [nodeId] = Object.keys(cluster.findLeaderForPartitions(topic, [partition]));
  if (nodeId === undefined) throw createErrorFromCode(UNKNOWN_TOPIC_OR_PARTITION);
  const broker: unknown = await cluster.findBroker({ nodeId });
  return (broker as { connectionPool: { send(call: object): Promise<Answer> } }).connectionPool.send({
    request,
    response,
  });
}
