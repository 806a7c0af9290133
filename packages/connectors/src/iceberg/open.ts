import { fail, type Table, toExact } from "@sparquet/engine";
import type { ConnectorContext, Source } from "../connector.ts";
import { invalidOption, type OptionParser, readOptions, text, wholeNumber } from "../options.ts";
import { perRun } from "../run-state.ts";
import { resolveTable } from "../storage/table-name.ts";
import {
  latestState,
  type Metadata,
  nameMappingOf,
  type Snapshot,
  schemaOf,
  snapshotOf,
  type TableState,
} from "./metadata.ts";
import { columnsOf } from "./schema.ts";
import { snapshotTable } from "./snapshot-table.ts";

/** Metadata writes -1 for no snapshot. */
const snapshotId: OptionParser<bigint> = (value, name) =>
  /^(?!-0*1$)-?\d{1,19}$/.test(text(value, name))
    ? BigInt(value as string)
    : invalidOption(name, value, "a snapshot's id");

export const READ_OPTIONS = { "snapshot-id": snapshotId, "as-of-timestamp": wholeNumber };

/** By path. A run reads each table at one version, and writes to it only if no other writer has since. */
export const tablesRead = perRun(() => new Map<string, { readonly state: TableState; expectedVersion: number }>());

export async function openIceberg({ path, options }: Source, context: ConnectorContext): Promise<Table> {
  const { execution, workingDirectory } = context;
  const { "snapshot-id": id, "as-of-timestamp": millis } = readOptions(options, READ_OPTIONS);
  if (id !== undefined && millis !== undefined) {
    fail("INVALID_OPTION_VALUE", "Give either `snapshot-id` or `as-of-timestamp`, not both.");
  }
  const location = await resolveTable(path, context);
  const known = tablesRead(context).get(location.path);
  const state =
    known?.state ??
    (await latestState(location, workingDirectory)) ??
    fail(
      "TABLE_OR_VIEW_NOT_FOUND",
      `${path} is not an Iceberg table: there is no version in ${location.path}/metadata.`,
    );
  const { metadata } = state;
  const past =
    millis !== undefined
      ? snapshotAt(metadata, millis)
      : id !== undefined
        ? snapshotOf(metadata, toExact(id))
        : undefined;
  if (!past && !known) tablesRead(context).set(location.path, { state, expectedVersion: state.version });

  const columns = columnsOf(schemaOf(metadata, past?.["schema-id"]), nameMappingOf(metadata));
  return snapshotTable(state, past ?? snapshotOf(metadata), columns, execution);
}

function snapshotAt(metadata: Metadata, millis: number): Snapshot | undefined {
  const logged =
    metadata["snapshot-log"]?.findLast((entry) => entry["timestamp-ms"] <= millis) ??
    fail("ICEBERG_METADATA_MISSING", `The Iceberg table has no snapshot as old as ${new Date(millis).toISOString()}.`);
  return snapshotOf(metadata, logged["snapshot-id"]);
}
