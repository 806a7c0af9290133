import { fail, quoteName } from "@sparquet/engine";
import { type Location, resolveLocation, type Surroundings } from "./open.ts";

/** A name has a dot between its parts, and no `/` or `:`. Anything else is a path. */
export function resolveTable(
  pathOrName: string,
  context: Surroundings & { readonly warehouse: string },
): Promise<Location> {
  const parts = pathOrName.toLowerCase().replaceAll("`", "").split(".");
  const isName = parts.length > 1 && !parts.includes("") && !/[/:\\]/.test(pathOrName);
  if (!isName) return resolveLocation(pathOrName, context);
  if (parts.length > 3) {
    fail("INVALID_TABLE_NAME", `The name ${quoteName(pathOrName)} has more than three parts.`, "Start a path with ./");
  }
  parts[parts.length - 2] += ".db";
  return resolveLocation(`${context.warehouse.replace(/\/$/, "")}/${parts.join("/")}`, context);
}
