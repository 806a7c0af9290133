// Whether other writers' commits touched what was read.
import { mayMatch, type ScanPredicate, type Settings, type Table } from "@sparquet/engine";
import type { Location } from "../storage/open.ts";
import { type AddFile, identityOfFile } from "./actions.ts";
import { type Log, readCommit } from "./log.ts";
import type { Snapshot } from "./snapshot.ts";
import { statisticsReader } from "./table.ts";

/** What was read of one version of a table. */
export class Reads {
  /** The versions that the reader itself committed since. */
  readonly ownVersions = new Set<number>();
  /** One list for each scan. The rows that fail it made no difference to the reader. */
  private readonly scans: (readonly ScanPredicate[])[] = [];

  constructor(readonly snapshot: Snapshot) {}

  /** The same table, whose scans count as reads. */
  watch(table: Table): Table {
    return {
      ...table,
      planScan: (request) => {
        this.scans.push(request.predicates);
        return table.planScan(request);
      },
    };
  }

  /** The first later version that changed the table's definition, or rows that a scan may have wanted. */
  async firstConflict(table: Location, log: Log, settings: Settings): Promise<number | undefined> {
    const { snapshot } = this;
    if (log.latest <= snapshot.version) return log.latest < snapshot.version ? snapshot.version : undefined;
    const statisticsOf = statisticsReader(snapshot, settings);
    const wasWanted = (file: AddFile | undefined): boolean =>
      this.scans.some((predicates) => !file || mayMatch(predicates, statisticsOf(file)));
    const known = new Map(snapshot.files.map((file) => [identityOfFile(file), file]));
    for (let version = snapshot.version + 1; version <= log.latest; version++) {
      const commit = log.commits.get(version);
      if (!commit) return version;
      for (const { add, remove, metaData, protocol } of await readCommit(table, commit)) {
        if (add) known.set(identityOfFile(add), add);
        if (this.ownVersions.has(version)) continue;
        const file = add ?? remove;
        if (metaData || protocol) return version;
        if (file && file.dataChange !== false && wasWanted(known.get(identityOfFile(file)))) return version;
      }
    }
    return undefined;
  }
}
