// The main thread's side of a scan: footers, and which row groups to read.

import { type ColumnStatistics, locate, mayMatch, type ScanRequest, type Schema } from "@sparquet/engine";
import type { FileScan, FileSet, Split } from "../../files/format.ts";
import { totalSize } from "../../files/table.ts";
import { mergeSchemas, widerDecimal } from "../../schema/merge.ts";
import type { NameRules } from "../../schema/names.ts";
import { mapOn } from "../../storage/concurrent.ts";
import type { Storage, StoredFile } from "../../storage/storage.ts";
import type { RowGroupPart } from "./decoder.ts";
import { chunkMetadata, chunkRange, type Footer, pageIndexOf, readFooter, schemaOfFooter } from "./footer.ts";
import { projectionOf } from "./projection.ts";
import { columnsOf } from "./skipping.ts";
import { chunkStatistics } from "./statistics.ts";

// Reading a smaller row group whole is quicker than reading its index.
const MIN_FILTERED_ROWS = 4096;

type ParquetFileSet = FileSet<null, RowGroupPart>;

/** Reads a footer only when it is needed, and once. */
export class ParquetFiles {
  private readonly footers: Footer[] = [];

  constructor(
    private readonly storage: Storage,
    private readonly files: readonly StoredFile[],
    private readonly rules: NameRules,
  ) {}

  /** The first file's schema, as in Spark, or that of all the files. */
  async inferSchema(mergesAll: boolean): Promise<Schema> {
    if (mergesAll) await this.fetchFooters([...this.files.keys()]);
    let schema = await this.withFooter(0, schemaOfFooter);
    for (let file = 1; mergesAll && file < this.files.length; file++) {
      schema = await this.withFooter(file, (footer) =>
        mergeSchemas(schema, schemaOfFooter(footer), widerDecimal, this.rules),
      );
    }
    return schema;
  }

  /** Without a known `rowCount`, the first file stands for the others. */
  async read(schema: Schema, rowCount?: number): Promise<ParquetFileSet> {
    const { files } = this;
    const planScan: ParquetFileSet["planScan"] = (...args) => this.planScan(schema, ...args);
    if (rowCount !== undefined) return { schema, rowCount, estimatedRows: rowCount, planScan };
    const firstRows = files.length > 0 ? await this.withFooter(0, (footer) => footer.rows) : 0;
    if (files.length <= 1) return this.read(schema, firstRows);
    const bytesPerRow = firstRows > 0 ? files[0].size / firstRows : schema.length * 4;
    return { schema, estimatedRows: Math.ceil(totalSize(files) / bytesPerRow), planScan };
  }

  private async planScan(
    schema: Schema,
    needed: readonly number[],
    request: ScanRequest,
    needsPositions?: (file: number) => boolean,
  ): Promise<FileScan<null, RowGroupPart>> {
    const splits: Split<RowGroupPart>[] = [];
    let skipsRows = false;
    let rowGroupsSkipped = 0;
    const wanted = request.columns.map((column) => schema[column]);
    const { predicates } = request;
    const testedColumns = columnsOf(predicates);
    await this.fetchFooters(needed);
    for (const file of needed) {
      await this.withFooter(file, (footer) => {
        const projection = projectionOf(footer, wanted, this.rules);
        let nextRow = 0;
        for (const group of footer.rowGroups) {
          const { rows } = group;
          const firstRow = nextRow;
          nextRow += rows;
          if (rows === 0) continue;
          const statisticsOf = (column: number): ColumnStatistics | undefined => {
            const shape = projection.columns[request.columns.indexOf(column)];
            if (shape?.kind !== "leaf") return shape?.kind === "missing" ? { onlyNulls: true } : undefined;
            const leaf = projection.leaves[shape.leaf];
            return chunkStatistics(chunkMetadata(group, leaf.node.index), leaf, rows);
          };
          if (!mayMatch(predicates, statisticsOf)) {
            skipsRows = true;
            rowGroupsSkipped++;
            continue;
          }
          const chunks = projection.leaves.map(({ node }) =>
            chunkRange(chunkMetadata(group, node.index), this.files[file].size),
          );
          const tested = testedColumns.flatMap((column) => {
            const shape = projection.columns[request.columns.indexOf(column)];
            if (shape?.kind !== "leaf" || rows < MIN_FILTERED_ROWS || needsPositions?.(file)) return [];
            const index = pageIndexOf(group, projection.leaves[shape.leaf].node.index, this.files[file].size);
            return { column, leaf: shape.leaf, index };
          });
          const filter = tested.length > 0 ? { predicates, tested } : undefined;
          skipsRows ||= filter !== undefined;
          const part = { rows, projection, chunks, filter };
          splits.push({ file, rows, firstRow: filter ? undefined : firstRow, bytes: totalSize(chunks), part });
        }
      });
    }
    return { decoding: null, splits, skipsRows, rowGroupsSkipped };
  }

  private async fetchFooters(files: readonly number[]): Promise<void> {
    if (this.storage.isObjectStore) await mapOn(this.storage, files, (file) => this.withFooter(file, () => {}));
  }

  private async withFooter<T>(file: number, use: (footer: Footer) => T): Promise<T> {
    try {
      this.footers[file] ??= await readFooter(this.storage, this.files[file]);
      return use(this.footers[file]);
    } catch (error) {
      throw locate(error, { origin: this.files[file].path });
    }
  }
}
