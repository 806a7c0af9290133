import { identityOf, type Settings, scanOf } from "@sparquet/engine";
import type { ConnectorContext } from "../../connector.ts";
import { totalSize } from "../../files/table.ts";
import type { AddFile } from "../actions.ts";
import { Reads } from "../conflicts.ts";
import { checkWritable } from "../features.ts";
import { findTable } from "../open.ts";
import type { Snapshot } from "../snapshot.ts";
import { StagedFiles } from "../staged-files.ts";
import { deltaTable, partitionReader } from "../table.ts";
import { type Draft, runTransaction } from "../transaction.ts";

// A merge rewrites whole files, so they stay well below Spark's gigabyte.
const TARGET_FILE_BYTES = 128 << 20;

export interface OptimizeResult {
  readonly filesRemoved: number;
  readonly filesAdded: number;
}

/** Packs each partition's small files into large ones, and rewrites those that have deleted rows. No row changes. */
export async function optimize(pathOrName: string, context: ConnectorContext): Promise<OptimizeResult> {
  const { execution } = context;
  const { location } = await findTable(pathOrName, context);
  const staged = new StagedFiles(location, new Map(), context);
  const draftOn = async (base: Snapshot | undefined): Promise<Draft | undefined> => {
    if (!base) return undefined;
    checkWritable(base.protocol);
    const bins = binsOf(base, execution.settings);
    if (bins.length === 0) return undefined;
    const removed = bins.flat();
    const pieceOfFile = bins.flatMap((bin, number) => bin.map(() => number));
    const rows = scanOf(await deltaTable(location, { ...base, files: removed }, execution, { pieceOfFile }));
    const added = await staged.write(execution, rows, base);
    return {
      added,
      removed,
      layout: base,
      reads: new Reads(base),
      operation: "OPTIMIZE",
      operationParameters: {},
      isBlindAppend: false,
      metrics: {
        numAddedFiles: added.length,
        numRemovedFiles: removed.length,
        numAddedBytes: totalSize(added),
        numRemovedBytes: totalSize(removed),
      },
    };
  };
  try {
    const commit = await runTransaction({ location, staged, context, known: undefined, draftOn });
    return { filesRemoved: commit?.removed.length ?? 0, filesAdded: commit?.added.length ?? 0 };
  } finally {
    await staged.dispose();
  }
}

/** Files stay in their order, so that a table that was written in key order keeps narrow statistics. */
function binsOf(table: Snapshot, settings: Settings): AddFile[][] {
  const partitionsOf = partitionReader(table, settings);
  const bins: AddFile[][] = [];
  const open = new Map<unknown, { files: AddFile[]; bytes: number }>();
  for (const file of table.files) {
    if (file.size > TARGET_FILE_BYTES / 2 && !file.deletionVector) continue;
    const partition = identityOf(partitionsOf(file));
    let bin = open.get(partition);
    if (!bin || bin.bytes + file.size > TARGET_FILE_BYTES) {
      bin = { files: [], bytes: 0 };
      open.set(partition, bin);
      bins.push(bin.files);
    }
    bin.files.push(file);
    bin.bytes += file.size;
  }
  return bins.filter((files) => files.length > 1 || files[0].deletionVector);
}
