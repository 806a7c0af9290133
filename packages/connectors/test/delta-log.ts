// Reading a table's log, and committing to it as another engine would.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";

export const commitPath = (table, version) => join(table, `_delta_log/${String(version).padStart(20, "0")}.json`);

export function actionsAt(table, version) {
  return readFileSync(commitPath(table, version), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function versions(table) {
  mkdirSync(join(table, "_delta_log"), { recursive: true });
  return readdirSync(join(table, "_delta_log"))
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);
}

export function allActions(table, kind) {
  return versions(table).flatMap((version) => actionsAt(table, version).flatMap((action) => action[kind] ?? []));
}

export function commitActions(table, ...actions) {
  writeFileSync(
    commitPath(table, (versions(table).at(-1) ?? -1) + 1),
    actions.map((action) => JSON.stringify(action)).join("\n"),
  );
}

/** Sets table properties, and changes the schema's fields in place. */
export function alter(table, configuration, changeFields = (_fields) => {}, ...others) {
  const metaData = allActions(table, "metaData").at(-1);
  const schema = JSON.parse(metaData.schemaString);
  changeFields(schema.fields);
  commitActions(table, ...others, {
    metaData: {
      ...metaData,
      schemaString: JSON.stringify(schema),
      configuration: { ...metaData.configuration, ...configuration },
    },
  });
}

export const VECTOR_FILE = "deletion_vector_00000000-0000-0000-0000-000000000000.bin";

/** Deletes the first row of the table's first file, by a deletion vector. */
export function deleteFirstRow(table) {
  // The magic number, one bucket, its key, the cookie, one container, its key and size less one, its offset, the row.
  const bitmap = Buffer.from(
    ["d1d33964", "0100000000000000", "00000000", "3a300000", "01000000", "00000000", "10000000", "0000"].join(""),
    "hex",
  );
  const file = Buffer.concat([Buffer.of(1, 0, 0, 0, bitmap.length), bitmap, Buffer.alloc(4)]);
  file.writeUInt32BE(crc32(bitmap), file.length - 4);
  writeFileSync(join(table, VECTOR_FILE), file);
  const [add] = allActions(table, "add");
  const deletionVector = {
    storageType: "u",
    pathOrInlineDv: "0".repeat(20),
    offset: 1,
    sizeInBytes: bitmap.length,
    cardinality: 1,
  };
  commitActions(
    table,
    { remove: { path: add.path, dataChange: true, deletionTimestamp: Date.now() } },
    { add: { ...add, deletionVector } },
  );
}
