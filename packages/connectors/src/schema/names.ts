import { didYouMean, fail, quoteName, type Settings } from "@sparquet/engine";

export type NameRules = Pick<Settings, "caseSensitive">;
type Named = { readonly name: string };

/** Delta and Iceberg match names in any letter case, whatever the session says. */
export const TABLE_NAME_RULES: NameRules = { caseSensitive: false };

export function nameKey(name: string, { caseSensitive }: NameRules): string {
  return caseSensitive ? name : name.toLowerCase();
}

/** Gives a name's position among the items, or -1. */
export function nameFinder(items: readonly Named[], rules: NameRules): (name: string) => number {
  const positions = new Map(items.map(({ name }, index) => [nameKey(name, rules), index]));
  return (name) => positions.get(nameKey(name, rules)) ?? -1;
}

/** `role` names what the column is for, such as "partition column". */
export function requireColumn(items: readonly Named[], name: string, role: string, rules: NameRules): number {
  const position = nameFinder(items, rules)(name);
  if (position >= 0) return position;
  const hint = didYouMean(
    name,
    items.map((item) => item.name),
  );
  return fail("UNRESOLVED_COLUMN.WITH_SUGGESTION", `There is no column ${quoteName(name)} for the ${role}.`, hint);
}

export function rejectRepeatedNames(items: readonly Named[], rules: NameRules): void {
  const positionOf = nameFinder(items, rules);
  const repeated = items.find(({ name }, index) => positionOf(name) !== index);
  if (!repeated) return;
  fail("COLUMN_ALREADY_EXISTS", `The column ${quoteName(repeated.name)} appears twice.`, "Rename or drop one of them.");
}
