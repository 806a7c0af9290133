import type { Settings } from "../types/settings.ts";
import type { Writer } from "./sink.ts";
import type { Scanner } from "./source.ts";

/** Work on one piece that is not a scan, such as inferring the types in a byte range. Its result is plain data. */
export type Task<Result = unknown> = (piece: number) => Promise<Result>;

/** Loads its code on demand, and makes one thread's instance from a payload. */
type Opener<T> = (payload: never, settings: Settings) => Promise<T>;

/** Code from outside the engine that every thread finds by name, since a plan can carry only data. */
export interface ThreadCode {
  readonly scanners: Readonly<Record<string, Opener<Scanner>>>;
  readonly writers: Readonly<Record<string, Opener<Writer>>>;
  readonly tasks: Readonly<Record<string, Opener<Task>>>;
}
