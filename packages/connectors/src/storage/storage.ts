import { fail } from "@sparquet/engine";

export const FILE_NOT_EXIST = "FAILED_READ_FILE.FILE_NOT_EXIST";

/** How `read` fails for a file that was listed, or that a table names. */
export function fileIsGone(path: string): never {
  return fail(FILE_NOT_EXIST, `The file ${path} is gone.`, "It may have been overwritten, deleted or vacuumed.");
}

/** Plain data from which any thread opens the same storage. */
export type StorageSpec = { readonly kind: "local" | "memory" } | S3Spec;

export interface S3Spec {
  readonly kind: "s3";
  /** The `fs.s3a.*` configs. They may hold keys, so a spec is never printed. */
  readonly configs: Readonly<Record<string, string>>;
}

export interface StoredFile {
  /** Absolute or an `s3://` URL, with `/` between its parts. */
  readonly path: string;
  readonly size: number;
}

export interface Entry extends StoredFile {
  readonly name: string;
  readonly isFolder: boolean;
  /** The other properties describe a link's target. */
  readonly isLink: boolean;
  /** Milliseconds since 1970. */
  readonly modified: number;
}

export interface OutputFile {
  /** The caller may reuse the bytes as soon as this returns. Write in large blocks. */
  write(bytes: Uint8Array): void;
  /** Something to await when the writes are ahead of the storage. */
  drain(): Promise<void> | undefined;
  /** Gives the file's size. */
  close(): Promise<number>;
  /** Gives up what the storage holds for a file that will not be closed. Never fails. */
  abort?(): Promise<void>;
}

/** Whatever makes a file also makes the folders above it. */
export interface Storage {
  readonly spec: StorageSpec;
  /** Each call waits for the network, a folder is only a prefix, and a move is a copy of one file. */
  readonly isObjectStore: boolean;
  stat(path: string): Promise<Entry | undefined>;
  /** What is directly in a folder, by name; nothing when there is no such folder. */
  list(folder: string): Promise<Entry[]>;
  /** The files and folders that match, by path. */
  glob(pattern: string): Promise<Entry[]>;
  /** Fills `target` with the bytes from `position` on, or fails. */
  read(path: string, position: number, target: Uint8Array): Promise<void>;
  readAll(path: string): Promise<Uint8Array | undefined>;
  create(path: string): OutputFile;
  /** Makes a whole file appear at once. False when the name is taken. It is flushed to disk first, unless told not. */
  putIfAbsent(path: string, bytes: Uint8Array, options?: { readonly flush: boolean }): Promise<boolean>;
  /** Fails unless `putIfAbsent` in this folder has one winner among writers that race. */
  checkExclusivePuts(folder: string): Promise<void>;
  /** Moves a folder at once. False when it cannot, or there is something at `to` other than an empty folder. */
  moveIfAbsent(from: string, to: string): Promise<boolean>;
  /** Fails if the folder `to` is there, and files cannot be moved into it from the folder `from`, or removed. */
  checkMovable(from: string, to: string): Promise<void>;
  /** Does nothing when `from` is gone, so that an interrupted series of moves can be repeated. */
  move(from: string, to: string): Promise<void>;
  /** A file, or a folder with all that it holds. It need not exist. */
  remove(path: string): Promise<void>;
  removeIfEmpty(folder: string): Promise<void>;
}
