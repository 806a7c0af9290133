// The actions of the Delta log, as far as we read or write them.
import { unescapePercents } from "../files/partition-path.ts";

export type Configuration = Readonly<Record<string, string | undefined>>;

export interface Protocol {
  readonly minReaderVersion: number;
  readonly minWriterVersion: number;
  readonly readerFeatures?: readonly string[] | null;
  readonly writerFeatures?: readonly string[] | null;
}

export interface Metadata {
  readonly id: string;
  readonly name?: string | null;
  readonly description?: string | null;
  readonly format: { readonly provider: string; readonly options: Readonly<Record<string, string>> };
  readonly schemaString: string;
  readonly partitionColumns: readonly string[];
  readonly configuration?: Configuration | null;
  readonly createdTime?: number | null;
}

export interface DeletionVector {
  readonly storageType: string;
  readonly pathOrInlineDv: string;
  readonly offset?: number | null;
  readonly sizeInBytes: number;
  readonly cardinality: number;
}

export interface FileAction {
  /** A URI, usually relative to the table. */
  readonly path: string;
  readonly deletionVector?: DeletionVector | null;
  readonly dataChange?: boolean;
}

export interface AddFile extends FileAction {
  readonly partitionValues: Readonly<Record<string, string | null>>;
  readonly size: number;
  readonly stats?: string | null;
}

interface RemoveFile extends FileAction {
  readonly deletionTimestamp?: number | null;
}

interface CommitInfo {
  readonly inCommitTimestamp?: number;
  readonly operation?: string;
  readonly operationParameters?: Readonly<Record<string, unknown>>;
  readonly operationMetrics?: Readonly<Record<string, unknown>>;
  readonly engineInfo?: string;
}

/** One line of a commit, or one row of a checkpoint. */
export interface Action {
  readonly commitInfo?: CommitInfo | null;
  readonly protocol?: Protocol | null;
  readonly metaData?: Metadata | null;
  readonly add?: AddFile | null;
  readonly remove?: RemoveFile | null;
  readonly cdc?: FileAction | null;
  readonly txn?: { readonly appId: string } | null;
  readonly domainMetadata?: { readonly domain: string; readonly removed: boolean } | null;
  readonly sidecar?: { readonly path: string } | null;
}

export function encodePath(path: string): string {
  return encodeURI(path).replace(/[#?]/g, encodeURIComponent);
}

export function decodePath(uri: string): string {
  return uri.includes("%") ? unescapePercents(uri) : uri;
}

export function isAbsoluteUri(uri: string): boolean {
  return /^([a-z][a-z0-9+.-]*:)?\//i.test(uri);
}

export function identityOfFile({ path, deletionVector: vector }: FileAction): string {
  return decodePath(path) + (vector ? `\0${vector.storageType}${vector.pathOrInlineDv}@${vector.offset ?? ""}` : "");
}
