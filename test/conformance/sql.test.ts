// Queries whose answers were recorded from Spark. A case of tier 3 may be refused, but never answered otherwise.
import { afterAll, describe, expect, test } from "vitest";
import { Sparquet } from "../../dist/index.mjs";
import { Answerer, difference, type RecordedCase, recordedCases } from "./support/sql-answers.ts";

const cases = recordedCases();
const topicOf = ({ id }: RecordedCase) => id.split("/")[0];
const sample = cases.filter(({ id }, at) => at % 10 === 0 || /^(aggregates|queries|statistics|windows)\//.test(id));

/** On several threads the rows come in several pieces, which stand for partitions, so these answers rightly change. */
const ignoresPartitions = ({ sql }: RecordedCase) =>
  !/\b(rand|randn|random|randstr|uniform|shuffle|spark_partition_id|monotonically_increasing_id)\(/i.test(sql);

async function faultOf(answerer: Answerer, recorded: RecordedCase): Promise<string | undefined> {
  const ours = await answerer.answer(recorded);
  if (recorded.tier === 3 && "error" in ours && ours.error === "NOT_SUPPORTED") return undefined;
  const [want, got] = [recorded, ours].map((answer) => "columns" in answer && answer.columns.map(({ name }) => name));
  return difference(recorded, recorded, ours) ?? (`${want}` === `${got}` ? undefined : `named ${got}, not ${want}`);
}

describe.each([
  ["as written", { threads: 1 }, cases],
  ["unfolded, over dictionary batches", { threads: 1, stress: true }, cases],
  [
    "likewise, on two threads",
    { threads: 2, stress: true },
    sample.filter((each) => !each.conf && ignoresPartitions(each)),
  ],
])("%s", (_, options, chosen) => {
  const answerer = new Answerer((spark) => new Sparquet({ ...options, spark }));
  afterAll(() => answerer.stop());

  test.each([...new Set(chosen.map(topicOf))])("%s", async (topic) => {
    const faults = [];
    for (const recorded of chosen.filter((each) => topicOf(each) === topic)) {
      const fault = await faultOf(answerer, recorded);
      if (fault) faults.push(`${recorded.id}: ${fault}`);
    }
    expect(faults).toEqual([]);
  });
});
