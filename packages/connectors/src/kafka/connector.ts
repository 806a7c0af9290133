import { fail, isSparquetError, type StoredTable } from "@sparquet/engine";
import { CODECS } from "../compression/codecs.ts";
import type { Connector } from "../connector.ts";
import { flag, oneOf, readOptions, rejectUnknownOptions, wholeNumber } from "../options.ts";
import { Client } from "./client.ts";
import { CLIENT_OPTIONS, clientSettings } from "./client-options.ts";
import { MESSAGE_COLUMNS, MESSAGE_COLUMNS_WITH_HEADERS, MESSAGE_OPTIONS, messagesOf } from "./messages.ts";
import { OFFSET_OPTIONS, type OffsetRange, rangesOf } from "./offsets.ts";
import type { KafkaScanPayload } from "./scanner.ts";
import { Sender } from "./send.ts";

const READ_OPTIONS = { ...OFFSET_OPTIONS, includeHeaders: flag, "kafka.isolation.level": oneOf("read_uncommitted") };
const WRITE_OPTIONS = {
  ...MESSAGE_OPTIONS,
  "kafka.compression.type": oneOf(...CODECS),
  "kafka.acks": oneOf("all", "-1"),
  "kafka.max.request.size": wholeNumber,
};
const PIECE_OFFSETS = 1 << 19;

export const kafka: Connector = {
  async open({ path, options }, { execution, workingDirectory }) {
    rejectUnknownOptions(options, "kafka", Object.keys({ ...CLIENT_OPTIONS, ...READ_OPTIONS }));
    const given = readOptions(options, READ_OPTIONS);
    if ([given.assign, given.subscribe, given.subscribePattern].filter(Boolean).length > 1) {
      fail("INVALID_OPTION_VALUE", "Give only one of `assign`, `subscribe` and `subscribePattern`.");
    }
    const settings = clientSettings(options, workingDirectory);
    const client = new Client(settings, execution.signal);
    const whole = await client.attempt((cluster) => rangesOf(cluster, path, given));
    await client.close();
    const ranges = whole.flatMap(piecesOf);
    return {
      label: `kafka ${path}`,
      schema: given.includeHeaders ? MESSAGE_COLUMNS_WITH_HEADERS : MESSAGE_COLUMNS,
      estimatedRows: ranges.reduce((sum, { from, to }) => sum + to - from, 0),
      async planScan({ columns }) {
        const payload: KafkaScanPayload = { settings, ranges, columns };
        return { scanner: "kafka", payload, pieces: ranges.length, complete: true };
      },
    };
  },

  async prepare({ path: topic, mode, options }, rows, { execution, workingDirectory }) {
    rejectUnknownOptions(options, "kafka", Object.keys({ ...CLIENT_OPTIONS, ...WRITE_OPTIONS }));
    if (mode === "merge") fail("UNSUPPORTED_SAVE_MODE", "A topic cannot be merged into.", "Use the mode append.");
    const given = readOptions(options, WRITE_OPTIONS);
    const client = new Client(clientSettings(options, workingDirectory), execution.signal, true);
    const sender = new Sender(
      client,
      topic,
      given["kafka.compression.type"] ?? "none",
      given["kafka.max.request.size"],
    );
    let staged: StoredTable | undefined;
    return {
      plan: messagesOf(rows, options, execution.settings),
      async stage(runner, plan) {
        staged = await runner.store(plan);
        return staged.rowCount;
      },
      async publish() {
        if (!staged?.rowCount) return;
        const { rowCount } = staged;
        await sender.send(staged).catch((error: unknown) => {
          if (!isSparquetError(error)) throw error;
          const progress = `${sender.acknowledged} of ${rowCount} messages were acknowledged.`;
          fail(error.errorClass, `${error.details.message} ${progress}`);
        });
      },
      async dispose() {
        staged?.release();
        await client.close();
      },
    };
  },
};

function piecesOf(range: OffsetRange): OffsetRange[] {
  return Array.from({ length: Math.ceil((range.to - range.from) / PIECE_OFFSETS) }, (_, piece) => {
    const from = range.from + piece * PIECE_OFFSETS;
    return { ...range, from, to: Math.min(range.to, from + PIECE_OFFSETS) };
  });
}
