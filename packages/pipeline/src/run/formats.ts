import { type Connector, FORMATS, loadConnector } from "@sparquet/connectors";
import { didYouMean, fail, notSupported, quoteName, type RelationOf } from "@sparquet/engine";

/** The formats that keep a log of commits. */
export const TABLE_FORMATS = ["delta", "iceberg"];

/** Sparquet has these, and they need a driver or a service that only its cluster has. */
const ELSEWHERE =
  `orc avro xml hudi binary jdbc postgresql postgres mysql mariadb sqlserver mssql oracle sqlite bigquery snowflake
  redshift mongodb documentdb dynamodb cassandra elasticsearch opensearch`.split(/\s+/);

/** From a source or a destination as it is written to the one that is meant here. */
export type Redirect = (source: RelationOf<"read">) => RelationOf<"read">;

/** A session's readers and writers: the built-in ones, under those that a program has registered. */
export class Formats {
  readonly readers = new Map<string, Connector["open"]>();
  readonly writers = new Map<string, Connector["prepare"]>();

  constructor(readonly redirect: Redirect = (source) => source) {}

  async reader(format: string): Promise<Connector["open"]> {
    this.require(format, "Reader");
    return this.readers.get(format) ?? (await loadConnector(format)).open;
  }

  async writer(format: string): Promise<Connector["prepare"]> {
    this.require(format, "Writer");
    return this.writers.get(format) ?? (await loadConnector(format)).prepare;
  }

  /** `format` is in lower case. */
  has(format: string, role: "Reader" | "Writer"): boolean {
    return FORMATS.includes(format) || (role === "Reader" ? this.readers : this.writers).has(format);
  }

  /** Whether Sparquet or this session has the format, for reading or for writing. */
  protected knows(format: string): boolean {
    return ELSEWHERE.includes(format) || this.readers.has(format) || this.writers.has(format);
  }

  require(format: string, role: "Reader" | "Writer"): void {
    if (this.has(format, role)) return;
    if (this.knows(format)) {
      const hint = `Add it with register${role}, in a file given to --plugin. See docs/extensions.md.`;
      notSupported(`${role === "Reader" ? "Reading" : "Writing"} the format ${quoteName(format)}`, hint);
    }
    const known = [...FORMATS, ...this.readers.keys(), ...this.writers.keys()];
    fail("DATA_SOURCE_NOT_FOUND", `There is no format ${quoteName(format)}.`, didYouMean(format, known));
  }
}
