// Position and equality deletes, as the positions that they take out of each data file.
import {
  batchRows,
  type Execution,
  field,
  identityOf,
  LONG,
  notSupported,
  STRING,
  scanOf,
  type Value,
} from "@sparquet/engine";
import { unionOfPositions } from "../files/row-positions.ts";
import type { DeletedRows } from "../merge/target.ts";
import type { NumberedField } from "../schema/field-ids.ts";
import { Content, type Entry } from "./manifests.ts";
import { nameMappingOf, schemaOf, specOf, type TableState } from "./metadata.ts";
import { columnsOf } from "./schema.ts";
import { icebergTable } from "./table.ts";

const POSITION_COLUMNS: readonly NumberedField[] = [
  { ...field("file_path", STRING), fieldId: 2147483546 },
  { ...field("pos", LONG), fieldId: 2147483545 },
];

/** The data files, and by position among them the rows that are deleted. */
export async function liveRows(
  state: TableState,
  all: readonly Entry[],
  execution: Execution,
): Promise<{ entries: Entry[]; deleted: DeletedRows }> {
  const [entries, byPosition, byEquality] = Object.values(Content).map((content) =>
    all.filter(({ file }) => file.content === content),
  );
  const sequenceOf = (entry: Entry): number => entry.sequence ?? 0;
  const forEachRow = async (
    columns: readonly NumberedField[],
    entry: Entry,
    visit: (row: Value[]) => void,
  ): Promise<void> => {
    const table = await icebergTable(state, { columns, entries: [entry] }, execution);
    const stored = await execution.store(scanOf(table));
    const types = columns.map(({ type }) => type);
    try {
      for (const batch of stored.batches()) batchRows(types, batch).forEach(visit);
    } finally {
      stored.release();
    }
  };
  const positions: number[][] = entries.map(() => []);

  const numbers = new Map(entries.map(({ file }, number) => [file.file_path, number]));
  for (const deletes of byPosition) {
    await forEachRow(POSITION_COLUMNS, deletes, ([path, position]) => {
      const number = numbers.get(path as string);
      if (number === undefined || sequenceOf(entries[number]) > sequenceOf(deletes)) return;
      if ((position as number) < entries[number].file.record_count) positions[number].push(position as number);
    });
  }

  for (const { scope, ids, files } of equalityGroups(state, byEquality)) {
    const columns = ids.map((id) => columnById(state, id));
    const deletedAt = new Map<unknown, number>();
    const inOrder = files.toSorted((a, b) => sequenceOf(a) - sequenceOf(b));
    for (const deletes of inOrder) {
      await forEachRow(columns, deletes, (row) => deletedAt.set(identityOf(row), sequenceOf(deletes)));
    }
    for (const [number, entry] of entries.entries()) {
      const sequence = sequenceOf(entry);
      if ((scope !== undefined && scope !== partitionKey(entry)) || sequence >= sequenceOf(inOrder[files.length - 1]))
        continue;
      let position = 0;
      await forEachRow(columns, entry, (row) => {
        if ((deletedAt.get(identityOf(row)) ?? 0) > sequence) positions[number].push(position);
        position++;
      });
    }
  }
  const touched = [...positions.keys()].filter((number) => positions[number].length > 0);
  return { entries, deleted: new Map(touched.map((number) => [number, unionOfPositions(positions[number])])) };
}

export function partitionKey({ specId, partition }: Entry): string {
  return identityOf([specId, ...partition]) as string;
}

/** Those with the same columns and partition. One without a partition applies to the whole table. */
function equalityGroups({ metadata }: TableState, entries: readonly Entry[]) {
  const groups = new Map<string, { scope: string | undefined; ids: readonly number[]; files: Entry[] }>();
  for (const entry of entries) {
    const isGlobal = specOf(metadata, entry.specId).fields.every(({ transform }) => transform === "void");
    const [scope, ids] = [isGlobal ? undefined : partitionKey(entry), entry.file.equality_ids ?? []];
    const group = groups.get(`${ids} ${scope}`) ?? { scope, ids, files: [] };
    groups.set(`${ids} ${scope}`, group);
    group.files.push(entry);
  }
  return groups.values();
}

/** It counts even when it has been dropped since. */
function columnById({ metadata }: TableState, id: number): NumberedField {
  const fields = [schemaOf(metadata), ...metadata.schemas.toReversed()].flatMap((schema) => schema.fields);
  const found = fields.find((own) => own.id === id) ?? notSupported("An equality delete by a nested field");
  return columnsOf({ type: "struct", fields: [found] }, nameMappingOf(metadata))[0];
}
