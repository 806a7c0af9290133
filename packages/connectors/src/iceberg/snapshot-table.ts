// A snapshot as a table, whose scans read only the manifests and files that their filters need.

import type { Execution, Table } from "@sparquet/engine";
import type { RowPositions } from "../files/row-positions.ts";
import type { NumberedField } from "../schema/field-ids.ts";
import { mapOn } from "../storage/concurrent.ts";
import { liveRows } from "./deletes.ts";
import { Content, entriesOf, type Manifest, type ManifestFile, readManifest, readManifestList } from "./manifests.ts";
import type { Snapshot, TableState } from "./metadata.ts";
import { PartitionFilter } from "./skipping.ts";
import { icebergTable } from "./table.ts";
import { totalRecords } from "./write-manifests.ts";

export async function snapshotTable(
  state: TableState,
  snapshot: Snapshot | undefined,
  columns: readonly NumberedField[],
  execution: Execution,
): Promise<Table> {
  const list = await readManifestList(state, snapshot);
  const known = new Map<ManifestFile, Manifest>();
  const entriesIn = async (wanted: readonly ManifestFile[]) => {
    const unread = wanted.filter((listed) => !known.has(listed));
    await mapOn(state.root.storage, unread, async (listed) => known.set(listed, await readManifest(state, listed)));
    return entriesOf(wanted.map((listed) => known.get(listed) as Manifest));
  };

  let totals = listedTotals(list);
  const deletedByPath = new Map<string, RowPositions>();
  if (!totals) {
    const { entries, deleted } = await liveRows(state, await entriesIn(list), execution);
    totals = { files: entries.length, rows: totalRecords(entries) };
    for (const [number, positions] of deleted) {
      deletedByPath.set(entries[number].file.file_path, positions);
      totals.rows -= positions.length;
    }
  }
  const { files, rows } = totals;
  const { label, schema } = await icebergTable(state, { columns, entries: [] }, execution);

  return {
    label,
    schema,
    rowCount: rows,
    estimatedRows: rows,
    async planScan(request) {
      const filter = new PartitionFilter(state.metadata, columns, request.predicates);
      const manifests = list.filter((listed) => filter.keepsManifest(listed));
      const entries = (await entriesIn(manifests)).filter(
        (entry) => entry.file.content === Content.data && filter.keepsFile(entry),
      );
      const deleted = new Map<number, RowPositions>();
      for (const [number, { file }] of entries.entries()) {
        const positions = deletedByPath.get(file.file_path);
        if (positions) deleted.set(number, positions);
      }
      const table = await icebergTable(state, { columns, entries, deleted: [deleted] }, execution);
      const { statistics, complete, ...plan } = await table.planScan(request);
      const skipped = files - entries.length;
      return {
        ...plan,
        complete: complete && skipped === 0,
        statistics: statistics && { ...statistics, files, filesSkipped: statistics.filesSkipped + skipped },
      };
    },
  };
}

/** Nothing if there are deletes, or if the list leaves counts out, as version 1 may. */
function listedTotals(list: readonly ManifestFile[]): { files: number; rows: number } | undefined {
  const totals = { files: 0, rows: 0 };
  for (const listed of list) {
    if (listed.content !== Content.data) return undefined;
    totals.files += (listed.added_files_count ?? NaN) + (listed.existing_files_count ?? NaN);
    totals.rows += (listed.added_rows_count ?? NaN) + (listed.existing_rows_count ?? NaN);
  }
  return Number.isNaN(totals.files + totals.rows) ? undefined : totals;
}
