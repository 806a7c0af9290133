import { BATCH_ROWS, type Batch, columnOf, fail, isSparquetError, type Scanner, type Value } from "@sparquet/engine";
import { Client } from "./client.ts";
import { type ClientSettings, fetchRecords } from "./kafkajs.ts";
import { MESSAGE_COLUMNS_WITH_HEADERS } from "./messages.ts";
import type { OffsetRange } from "./offsets.ts";
import { decodeBatches, type RecordBatch } from "./record-batch.ts";

export interface KafkaScanPayload {
  readonly settings: ClientSettings;
  /** One for each piece. */
  readonly ranges: readonly OffsetRange[];
  readonly columns: readonly number[];
}

/** Each waits half a second for data. */
const MOST_EMPTY_FETCHES = 20;

export function openKafkaScanner({ settings, ranges, columns }: KafkaScanPayload): Scanner {
  const client = new Client(settings);
  return {
    async *read(piece) {
      const range = ranges[piece];
      for (let offset = range.from, empty = 0; offset < range.to; ) {
        const from = offset;
        const where = `offset ${from} of ${range.topic}-${range.partition}`;
        const rows: Value[][] = [];
        const bytes = await client.attempt((cluster) => fetchRecords(cluster, range, from));
        try {
          for await (const batch of decodeBatches(bytes)) {
            addRows(rows, batch, { ...range, from });
            offset = Math.max(offset, batch.nextOffset);
            if (offset >= range.to) break;
          }
        } catch (error) {
          const cause = isSparquetError(error) && error.errorClass === "NOT_SUPPORTED" ? error : undefined;
          throw cause ?? fail("KAFKA_ERROR", `A batch after ${where} cannot be read: ${(error as Error).message}`);
        }
        empty = offset === from ? empty + 1 : 0;
        if (empty > MOST_EMPTY_FETCHES) fail("KAFKA_DATA_LOSS", `The broker gives nothing at ${where}.`);
        yield batchesOf(rows, columns);
      }
    },
    close: () => client.close(),
  };
}

function addRows(rows: Value[][], { messages, timestampType }: RecordBatch, range: OffsetRange): void {
  const { topic, partition, from, to } = range;
  for (const { key, value, offset, timestamp, headers } of messages) {
    if (offset < from || offset >= to) continue;
    const micros = Number.isSafeInteger(timestamp * 1000) ? timestamp * 1000 : BigInt(timestamp) * 1000n;
    rows.push([key, value, topic, partition, offset, micros, timestampType, headers.length > 0 ? headers : null]);
  }
}

function* batchesOf(rows: readonly Value[][], columns: readonly number[]): Iterable<Batch> {
  for (let from = 0; from < rows.length; from += BATCH_ROWS) {
    const some = rows.slice(from, from + BATCH_ROWS);
    const valuesOf = (column: number): Value[] => some.map((row) => row[column]);
    yield {
      length: some.length,
      columns: columns.map((column) => columnOf(MESSAGE_COLUMNS_WITH_HEADERS[column].type, valuesOf(column))),
    };
  }
}
