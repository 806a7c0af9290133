import { basename } from "node:path";
import { loadDocument } from "../document/load.ts";
import type { Parameters } from "../document/parameters.ts";
import { partsOf } from "../document/parts.ts";
import { sourceAt } from "../document/syntax.ts";
import { asFailure } from "../run/progress.ts";
import type { Session } from "../session/session.ts";
import { schemaText } from "./compare-rows.ts";

interface FirstTest {
  /** For a file beside the pipeline. */
  readonly text: string;
  /** Why each source that has a made-up schema could not be read. */
  readonly unread: readonly string[];
}

/** A test file with an empty fixture for each source. It holds schemas, and none of the sources' rows. */
export async function firstTestOf(pipeline: string, params: Parameters, session: Session): Promise<FirstTest> {
  const document = await loadDocument(pipeline, { parameters: params, workingDirectory: ".", differs: () => {} });
  const { sources, destinations } = partsOf(document);
  const given = new Map<string, object>();
  const unread: string[] = [];
  for (const leaf of sources.map(sourceAt)) {
    const table = await session
      .withBackend((backend) => backend.open(leaf))
      .catch((error) => {
        unread.push(`${leaf.path}: ${asFailure(error).details.message}`);
      });
    const madeUp = leaf.format === "kafka" ? "key STRING, value STRING" : "id BIGINT";
    given.set(leaf.path, { schema: table ? schemaText(table.schema) : madeUp, rows: [] });
  }
  const testCase = {
    name: "gives no rows for no rows",
    params,
    now: "2026-01-01T00:00:00Z",
    given: Object.fromEntries(given),
    expect: Object.fromEntries(destinations.map((destination) => [destination.at("path").text, { rows: [] }])),
  };
  const spell = (_key: string, value: unknown): unknown =>
    value && typeof value === "object" && "digits" in value ? value.digits : value;
  return { text: `${JSON.stringify({ pipeline: basename(pipeline), cases: [testCase] }, spell, 2)}\n`, unread };
}
