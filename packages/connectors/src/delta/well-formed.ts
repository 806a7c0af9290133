// The parts of an action that replaying the log relies on.
import type { Action, FileAction } from "./actions.ts";

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
const isTextMap = (value: unknown): boolean =>
  isObject(value) && Object.values(value as object).every((item) => item === null || isText(item));

function isFile({ path, deletionVector: vector }: FileAction): boolean {
  if (!isText(path) || path.includes("\0")) return false;
  return !vector || (isText(vector.pathOrInlineDv) && isCount(vector.sizeInBytes) && isCount(vector.cardinality));
}

export function isWellFormed(action: Action): boolean {
  if (!isObject(action)) return false;
  const { add, remove, cdc, metaData, protocol } = action;
  return (
    [add, remove, cdc].every((file) => file == null || isFile(file)) &&
    (!add || (isCount(add.size) && isTextMap(add.partitionValues) && isText(add.stats ?? ""))) &&
    (!metaData || (isTexts(metaData.partitionColumns) && isTextMap(metaData.configuration ?? {}))) &&
    (!protocol || (isTexts(protocol.readerFeatures ?? []) && isTexts(protocol.writerFeatures ?? [])))
  );
}
