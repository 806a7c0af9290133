import type { Table as ArrowTable } from "apache-arrow";
import { readerOf, ruleOf, stepOf, writerOf } from "../extensions/adapters.ts";
import type { Reader, Transformation, Validator, Writer } from "../extensions/types.ts";
import type { PipelineResult } from "../result.ts";
import type { RunOptions, SparquetOptions } from "./options.ts";
import { Session } from "./session.ts";
import { type DeltaTable, deltaTableAt } from "./tables.ts";

/** A session: its runs share views, threads and one memory budget, and take turns. */
export class Sparquet {
  private session: Session;

  constructor(options: SparquetOptions = {}) {
    this.session = new Session(options);
  }

  /** @internal The face that a plugin sees of a session with hooks. */
  static over(session: Session): Sparquet {
    const sparquet = new Sparquet();
    sparquet.session = session;
    return sparquet;
  }

  /** Runs a pipeline file or document. A failure is in the result; it is never thrown. */
  run(pipeline: string | object, options: RunOptions = {}): Promise<PipelineResult> {
    return this.session.run(pipeline, options);
  }

  /** Runs a query over the session's views and the warehouse's tables. A failure is thrown, with an `errorClass`. */
  async sql(query: string, { signal }: Pick<RunOptions, "signal"> = {}): Promise<ArrowTable> {
    const { schema, batches, settings } = await this.session.query(query, signal);
    return (await import("../arrow/to-arrow.ts")).toArrow(schema, batches, settings);
  }

  /** A Delta table, to look after. */
  table(pathOrName: string): DeltaTable {
    const { path } = this.session.formats.redirect({ kind: "read", format: "delta", path: pathOrName, options: {} });
    return deltaTableAt(path, (work) => this.session.withBackend((backend) => work(backend.context)));
  }

  /** Each of the four replaces a built-in or an earlier registration of the same name. */
  registerReader(format: string, reader: Reader): this {
    this.session.formats.readers.set(format.toLowerCase(), readerOf(format, reader));
    return this;
  }

  registerWriter(format: string, writer: Writer): this {
    this.session.formats.writers.set(format.toLowerCase(), writerOf(format, writer));
    return this;
  }

  registerTransformation(type: string, transformation: Transformation): this {
    this.session.vocabulary.steps.set(type.toLowerCase(), stepOf(type, transformation));
    return this;
  }

  registerValidator(type: string, validator: Validator): this {
    this.session.vocabulary.rules.set(type.toLowerCase(), ruleOf(type, validator));
    return this;
  }

  /** Ends the threads, drops the views and releases the sessions on clusters. */
  stop(): Promise<void> {
    return this.session.stop();
  }
}

/** The default export of a file given to `--plugin`. */
export type Plugin = (sparquet: Sparquet) => unknown;
