import { dirname, relative } from "node:path/posix";
import { fail, parseSchema, type Table } from "@sparquet/engine";
import type { ConnectorContext, Source } from "../connector.ts";
import { flag, readOptions, text } from "../options.ts";
import { perRun } from "../run-state.ts";
import { asNullable } from "../schema/merge.ts";
import { nameFinder } from "../schema/names.ts";
import { type Location, resolveLocation } from "../storage/open.ts";
import type { FileFormat } from "./format.ts";
import { type ListedFile, listDataFiles } from "./listing.ts";
import { isPartitionFolder } from "./partition-path.ts";
import { discoverPartitions } from "./partitions.ts";
import type { ColumnOrigin } from "./scanner.ts";
import { fileTable, warmUpFor } from "./table.ts";

export const READ_OPTIONS = { basePath: text, pathGlobFilter: text, recursiveFileLookup: flag, schema: text };

/** The paths of the files that a run has opened. */
export const filesRead = perRun(() => new Set<string>());

export async function openFiles(format: FileFormat, source: Source, context: ConnectorContext): Promise<Table> {
  const { settings } = context.execution;
  const options = readOptions(source.options, READ_OPTIONS);
  const declared = options.schema === undefined ? undefined : asNullable(parseSchema(options.schema));
  if (declared) context.differs("honoured-key", "The option `schema` is honoured.");
  const location = await resolveLocation(source.path, context);
  const { storage } = location;

  let listed = await listDataFiles(location);
  if (options.pathGlobFilter) listed = await withNamesLike(options.pathGlobFilter, listed, location);
  if (!options.recursiveFileLookup) listed = withoutPlainSubfolders(listed, context);
  if (options.basePath) listed = below((await resolveLocation(options.basePath, context)).path, listed);
  if (listed.length === 0 && !declared) {
    const hint = "Set `recursiveFileLookup` if they are in subfolders, or `schema` to read no rows.";
    fail("UNABLE_TO_INFER_SCHEMA", `There are no data files in ${location.path}.`, hint);
  }

  const partitions = discoverPartitions(options.recursiveFileLookup ? [] : listed, declared ?? [], context);
  const files = listed
    .map(({ path, size }, index) => ({ path, size, constants: partitions.values[index] ?? [] }))
    .filter(({ size }) => size > 0);
  warmUpFor(files, context.execution);
  for (const { path } of files) filesRead(context).add(path);

  const partitionAt = nameFinder(partitions.schema, settings);
  const dataSchema = declared?.filter(({ name }) => partitionAt(name) < 0);
  const content = await format.open({ storage, files, options: source.options, schema: dataSchema }, context);

  if (content.schema.length === 0 && files.length === 0) {
    context.warn(`${source.path} holds no bytes, so it has no columns and no rows.`);
  }

  // A partition column that the files hold too keeps their position, and takes the folder's value.
  const contentAt = nameFinder(content.schema, settings);
  const schema = [
    ...content.schema.map((own) => partitions.schema[partitionAt(own.name)] ?? own),
    ...partitions.schema.filter(({ name }) => contentAt(name) < 0),
  ];
  const origins = schema.map(
    ({ name, type }, decoded): ColumnOrigin =>
      partitionAt(name) < 0 ? { decoded } : { constant: partitionAt(name), type },
  );
  const label = `${format.name} ${source.path}`;
  return fileTable({ label, format: format.name, storage, schema, origins, files, content });
}

async function withNamesLike(pattern: string, files: ListedFile[], { storage }: Location): Promise<ListedFile[]> {
  const matching = new Set<string>();
  for (const base of new Set(files.map((file) => file.base))) {
    for (const { path } of await storage.glob(`${base}/**/${pattern}`)) matching.add(path);
  }
  return files.filter(({ path }) => matching.has(path));
}

/** As in Spark, only `k=v` folders are entered. */
function withoutPlainSubfolders(files: ListedFile[], context: ConnectorContext): ListedFile[] {
  const counts = ({ base, path }: ListedFile): boolean =>
    dirname(path) === base || relative(base, dirname(path)).split("/").some(isPartitionFolder);
  const ignored = files.find((file) => !counts(file));
  if (ignored)
    context.warn(`Subfolders such as ${dirname(ignored.path)} are not read without \`recursiveFileLookup\`.`);
  return files.filter(counts);
}

function below(base: string, files: ListedFile[]): ListedFile[] {
  const outside = files.find(({ path }) => !path.startsWith(`${base}/`));
  if (outside) fail("INVALID_OPTION_VALUE", `The option \`basePath\` is ${base}, which does not hold ${outside.path}.`);
  return files.map((file) => ({ ...file, base }));
}
