import type { Execution, Settings, Task } from "@sparquet/engine";
import { openStorage } from "../storage/open.ts";
import type { Storage, StorageSpec } from "../storage/storage.ts";
import type { FileFormat } from "./format.ts";

export interface FileTaskPayload {
  readonly format: string;
  readonly storage: StorageSpec;
  readonly work: unknown;
}

/** Runs the named format's `openTask(work)` on each piece, on all threads. */
export function runFileTasks<Result>(
  execution: Execution,
  format: string,
  storage: Storage,
  work: unknown,
  pieces: number,
): Promise<Result[]> {
  const payload: FileTaskPayload = { format, storage: storage.spec, work };
  return execution.runTasks("files", payload, pieces);
}

export async function openFileTask(format: FileFormat, payload: FileTaskPayload, settings: Settings): Promise<Task> {
  if (!format.openTask) throw new Error(`The format ${format.name} has no task.`);
  return format.openTask(payload.work as never, await openStorage(payload.storage), settings);
}
