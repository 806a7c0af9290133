// Each folder has its own watcher: on Linux, Node's recursive one loses a file once an editor saves it by renaming.
import { existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { join, resolve } from "node:path";

const QUIET_MILLISECONDS = 100;
const WATCHED_FILE = /\.(?:jsonl?|ndjson|csv|parquet)$/i;

/** Calls `rerun`, one call at a time, when a JSON, CSV or Parquet file changes below the roots. Gives what stops it. */
export async function onChanges(roots: readonly string[], rerun: () => Promise<void>): Promise<() => Promise<void>> {
  let watchers: FSWatcher[] = [];
  let turn = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  const notice = (path: string): void => {
    if (!WATCHED_FILE.test(path) && !statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      turn = turn
        .then(watchFolders)
        .then(rerun)
        .catch(({ message }) => console.error(message));
    }, QUIET_MILLISECONDS);
  };
  const replaceWatchers = (folders: readonly string[]): void => {
    const old = watchers;
    watchers = folders
      .filter(existsSync)
      .map((folder) => watch(folder, (_event, name) => notice(join(folder, name ?? ""))));
    for (const watcher of old) watcher.close();
  };
  const watchFolders = async (): Promise<void> => replaceWatchers(await foldersBelow(roots));

  await watchFolders();
  return async () => {
    await turn;
    clearTimeout(timer);
    replaceWatchers([]);
  };
}

async function foldersBelow(roots: readonly string[]): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const below = await Promise.all(
    roots.map((cwd) => glob("**", { cwd, absolute: true, onlyDirectories: true, ignore: ["**/node_modules"] })),
  );
  return [...new Set([...roots, ...below.flat()].map((folder) => resolve(folder)))];
}
