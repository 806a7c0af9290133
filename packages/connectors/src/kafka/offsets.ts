// Which messages a read takes: its partitions, and the offsets that are fixed when it begins.
import { fail } from "@sparquet/engine";
import type { Cluster } from "kafkajs";
import { flag, invalidOption, nameList, type OptionValues, text } from "../options.ts";
import { rootCause } from "./client.ts";
import type { TopicPartition } from "./kafkajs.ts";

export const OFFSET_OPTIONS = {
  subscribe: nameList,
  subscribePattern: text,
  assign: text,
  startingOffsets: text,
  endingOffsets: text,
  failOnDataLoss: flag,
};

type Given = OptionValues<typeof OFFSET_OPTIONS>;

export interface OffsetRange extends TopicPartition {
  readonly from: number;
  readonly to: number;
}

const OFFSET_LIMITS = ["startingOffsets", "endingOffsets"] as const;

/** As they are written in the JSON forms. */
const EARLIEST = -2;
const LATEST = -1;

export async function rangesOf(cluster: Cluster, path: string, given: Given): Promise<OffsetRange[]> {
  const assigned = given.assign === undefined ? undefined : byTopic("assign", given.assign);
  const topics = assigned ? Object.keys(assigned) : await subscribedTopics(cluster, path, given);
  const ranges: OffsetRange[] = [];
  for (const topic of topics) {
    const existing = await partitionsOf(cluster, topic);
    const partitions = assigned ? Object.values(assigned[topic]) : existing;
    const [firsts, ends] = [
      await limits(cluster, topic, existing, true),
      await limits(cluster, topic, existing, false),
    ];
    for (const partition of new Set(partitions)) {
      const [first, end] = [firsts.get(partition), ends.get(partition)];
      if (first === undefined || end === undefined) {
        fail("KAFKA_ERROR", `The topic ${topic} has no partition ${partition}.`);
      }
      const [from, to] = OFFSET_LIMITS.map((option) => {
        const offset = chosenOffset(option, given[option], { topic, partition });
        if (offset < 0) return offset === EARLIEST ? first : end;
        if ((offset < first || offset > end) && given.failOnDataLoss !== false) {
          const message = `${option} asks for offset ${offset} of ${topic}-${partition}, which runs from ${first} to ${end}.`;
          fail("KAFKA_DATA_LOSS", message, "Set failOnDataLoss to false to read what is there.");
        }
        return Math.max(first, Math.min(offset, end));
      });
      if (from > to) fail("KAFKA_ERROR", `The read of ${topic}-${partition} starts at ${from}, past its end at ${to}.`);
      ranges.push({ topic, partition, from, to });
    }
  }
  for (const option of OFFSET_LIMITS) rejectUnread(option, given[option], ranges);
  return ranges;
}

/** An offset for a partition that is not read is a mistake in one of the two options. */
function rejectUnread(option: string, value: string | undefined, ranges: readonly OffsetRange[]): void {
  if (!value?.includes("{")) return;
  for (const [topic, offsets] of Object.entries(byTopic(option, value))) {
    for (const partition of Object.keys(offsets)) {
      if (ranges.some((range) => range.topic === topic && `${range.partition}` === partition)) continue;
      invalidOption(option, value, `JSON without partition ${partition} of ${topic}, which is not read`);
    }
  }
}

async function subscribedTopics(cluster: Cluster, path: string, given: Given): Promise<string[]> {
  if (given.subscribePattern === undefined) return [...new Set(given.subscribe ?? nameList(path, "path"))];
  const pattern = new RegExp(`^(?:${given.subscribePattern})$`);
  const { topicMetadata } = await cluster.metadata();
  return topicMetadata
    .filter(({ topic }) => pattern.test(topic) && !topic.startsWith("__"))
    .map(({ topic }) => topic)
    .sort();
}

async function partitionsOf(cluster: Cluster, topic: string): Promise<number[]> {
  await cluster.addTargetTopic(topic).catch((error: unknown) => {
    if (rootCause(error).type !== "UNKNOWN_TOPIC_OR_PARTITION") throw error;
    fail("KAFKA_ERROR", `There is no topic ${topic}.`);
  });
  return cluster
    .findTopicPartitionMetadata(topic)
    .map(({ partitionId }) => partitionId)
    .sort((a, b) => a - b);
}

async function limits(
  cluster: Cluster,
  topic: string,
  partitions: readonly number[],
  fromBeginning: boolean,
): Promise<Map<number, number>> {
  const offsets = new Map<number, number>();
  // One at a time: the library misreads librdkafka's answer for several partitions.
  for (const partition of partitions) {
    const [answer] = await cluster.fetchTopicsOffset([{ topic, fromBeginning, partitions: [{ partition }] }]);
    offsets.set(partition, Number(answer.partitions[0].offset));
  }
  return offsets;
}

function chosenOffset(option: string, value: string | undefined, { topic, partition }: TopicPartition): number {
  const [word, usual] = option === "startingOffsets" ? ["earliest", EARLIEST] : ["latest", LATEST];
  if (value === undefined || value.trim().toLowerCase() === word) return usual;
  if (!value.includes("{")) invalidOption(option, value, `${word} or JSON`);
  const offset = byTopic(option, value)[topic]?.[partition];
  return offset >= 0 || offset === usual
    ? offset
    : invalidOption(option, value, `JSON with an offset, or ${usual}, for partition ${partition} of ${topic}`);
}

/** `{"topic": {"0": 23}}` or `{"topic": [0, 1]}`. */
function byTopic(option: string, json: string): Record<string, Record<number, number>> {
  try {
    const topics = JSON.parse(json);
    const entries = Object.values<object>(topics);
    if (entries.every((entry) => typeof entry === "object" && Object.values(entry).every(Number.isSafeInteger))) {
      return topics;
    }
  } catch {
    // The message below serves for every shape that is wrong.
  }
  return invalidOption(option, json, "JSON with whole numbers for each topic");
}
