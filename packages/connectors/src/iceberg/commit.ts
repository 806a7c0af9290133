// A new snapshot, committed as a Hadoop catalog does: whoever first makes `vN.metadata.json` has version N.
import { randomBytes } from "node:crypto";
import { encodeText, toExact } from "@sparquet/engine";
import type { Location } from "../storage/open.ts";
import { ownedName } from "../storage/owner.ts";
import type { TableStaging } from "../tables/staging.ts";
import { Content, type Entry, entriesOf, type Manifest, type ManifestFile } from "./manifests.ts";
import { type Metadata, metadataBytes, snapshotOf, storedPath, type TableState } from "./metadata.ts";
import {
  type Changes,
  carriedOver,
  encodeList,
  encodeManifest,
  type NewSnapshot,
  totalRecords,
} from "./write-manifests.ts";

const LOGGED_VERSIONS = 100;

export interface Draft {
  readonly base: TableState | undefined;
  /** The base's, with the new schema and partitioning. */
  readonly metadata: Metadata;
  readonly manifests: readonly Manifest[];
  readonly added: readonly Entry[];
  readonly removed: readonly Entry[];
}

/** False if it loses its race. The added files are in `staging`, and stay there then. */
export async function commit(draft: Draft, table: Location, staging: TableStaging): Promise<boolean> {
  const { storage } = table;
  const { metadata, added } = draft;
  const snapshot = {
    metadata,
    id: toExact(randomBytes(8).readBigUInt64LE() >> 1n),
    sequence: metadata["last-sequence-number"] + 1,
  };
  const paths = added.map(({ file }) => file.file_path.slice(storedPath(metadata, "").length));
  const stage = async (path: string, bytes: Uint8Array): Promise<void> => {
    await staging.put(path, bytes);
    paths.push(path);
  };

  const listed: ManifestFile[] = [];
  const addManifest = async (changes: Changes): Promise<void> => {
    const path = `metadata/${crypto.randomUUID()}-m${listed.length}.avro`;
    const manifest = encodeManifest(storedPath(metadata, path), changes, snapshot);
    await stage(path, manifest.bytes);
    listed.push(manifest.listed);
  };
  if (added.length > 0) await addManifest({ added });
  const removed = new Set(draft.removed);
  for (const manifest of draft.manifests) {
    const deleted = manifest.entries.filter((entry) => removed.has(entry));
    if (deleted.length > 0)
      await addManifest({ deleted, existing: manifest.entries.filter((entry) => !removed.has(entry)) });
    else if (manifest.entries.length > 0) listed.push(carriedOver(manifest));
  }
  const listPath = `metadata/snap-${snapshot.id}-${crypto.randomUUID()}.avro`;
  await stage(listPath, encodeList(listed, snapshot));

  const version = (draft.base?.version ?? 0) + 1;
  const next = metadataBytes(withSnapshot(draft, snapshot, storedPath(metadata, listPath)));
  const marker = `metadata/v${version}.metadata.json`;
  const put = (): Promise<boolean> => storage.putIfAbsent(`${table.path}/${marker}`, next);
  if (!(await staging.commit({ paths, marker, isFirst: !draft.base }, put))) return false;
  // The commit stands without the hint.
  await writeHint(table, (await staging.location()).path, version).catch(() => {});
  return true;
}

/** Some readers stop at the hint, so one that may have replaced a later writer's is put right. */
async function writeHint(table: Location, staging: string, version: number): Promise<void> {
  const { storage, path } = table;
  const hint = `${staging}/${ownedName("temporary")}`;
  await storage.putIfAbsent(hint, encodeText(`${version}`));
  await storage.move(hint, `${path}/metadata/version-hint.text`);
  if (await storage.stat(`${path}/metadata/v${version + 1}.metadata.json`))
    await writeHint(table, staging, version + 1);
}

function withSnapshot(draft: Draft, { id, sequence }: NewSnapshot, manifestList: string): Metadata {
  const { base, metadata } = draft;
  const now = Math.max(Date.now(), metadata["last-updated-ms"] + 1);
  const snapshot = {
    "snapshot-id": id,
    "parent-snapshot-id": snapshotOf(metadata)?.["snapshot-id"],
    "sequence-number": sequence,
    "timestamp-ms": now,
    "manifest-list": manifestList,
    "schema-id": metadata["current-schema-id"],
    summary: summaryOf(draft),
  };
  const earlier = base && {
    "timestamp-ms": metadata["last-updated-ms"],
    "metadata-file": storedPath(metadata, `metadata/${base.fileName}`),
  };
  return {
    ...metadata,
    "last-sequence-number": sequence,
    "last-updated-ms": now,
    "current-snapshot-id": id,
    snapshots: [...(metadata.snapshots ?? []), snapshot],
    "snapshot-log": [...(metadata["snapshot-log"] ?? []), { "snapshot-id": id, "timestamp-ms": now }],
    "metadata-log": [...(metadata["metadata-log"] ?? []), ...(earlier ? [earlier] : [])].slice(-LOGGED_VERSIONS),
    refs: { ...metadata.refs, main: { ...metadata.refs?.main, "snapshot-id": id, type: "branch" } },
  };
}

function summaryOf({ manifests, added, removed }: Draft): Record<string, string> {
  const isData = ({ file }: Entry): boolean => file.content === Content.data;
  const [before, deleted] = [entriesOf(manifests).filter(isData), removed.filter(isData)];
  return {
    operation: removed.length > 0 ? "overwrite" : "append",
    "added-data-files": `${added.length}`,
    "added-records": `${totalRecords(added)}`,
    "deleted-data-files": `${deleted.length}`,
    "deleted-records": `${totalRecords(deleted)}`,
    "total-data-files": `${before.length + added.length - deleted.length}`,
    "total-records": `${totalRecords(before) + totalRecords(added) - totalRecords(deleted)}`,
  };
}
