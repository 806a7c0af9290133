import { fail, quoteName } from "@sparquet/engine";
import { type Location, resolveLocation } from "./open.ts";

/** A name has a dot between its parts, and no `/` or `:`. Anything else is a path. */
export function resolveTable(
  pathOrName: string,
  folders: { workingDirectory: string; warehouse: string },
): Promise<Location> {
  const parts = pathOrName.toLowerCase().replaceAll("`", "").split(".");
  const isName = parts.length > 1 && !parts.includes("") && !/[/:\\]/.test(pathOrName);
  if (!isName) return resolveLocation(pathOrName, folders.workingDirectory);
  if (parts.length > 3) {
    fail("INVALID_TABLE_NAME", `The name ${quoteName(pathOrName)} has more than three parts.`, "Start a path with ./");
  }
  parts[parts.length - 2] += ".db";
  return resolveLocation(`${folders.warehouse}/${parts.join("/")}`, folders.workingDirectory);
}
