// The actions of the Delta log, as far as we read or write them.
import { unescapePercents } from "../files/partition-path.ts";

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
  readonly configuration?: Readonly<Record<string, string>> | null;
  readonly createdTime?: number | null;
}

export interface FileAction {
  /** A URI, usually relative to the table. */
  readonly path: string;
  readonly deletionVector?: {
    readonly storageType: string;
    readonly pathOrInlineDv: string;
    readonly offset?: number | null;
  } | null;
}

export interface AddFile extends FileAction {
  readonly partitionValues: Readonly<Record<string, string | null>>;
  readonly size: number;
  readonly stats?: string | null;
}

/** One line of a commit. */
export interface Action {
  readonly protocol?: Protocol | null;
  readonly metaData?: Metadata | null;
  readonly add?: AddFile | null;
  readonly remove?: FileAction | null;
}

export function encodePath(path: string): string {
  return encodeURI(path).replace(/[#?]/g, encodeURIComponent);
}

export function identityOfFile({ path, deletionVector: vector }: FileAction): string {
  return (
    unescapePercents(path) + (vector ? `\0${vector.storageType}${vector.pathOrInlineDv}@${vector.offset ?? ""}` : "")
  );
}
