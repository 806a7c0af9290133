// The examples in Spark's own descriptions of its functions, read from Spark as it runs.
import { type Answerer, type Conf, type Question, sparkFunctions } from "../conformance/support/sql-answers.ts";
import type { Spark } from "./spark.ts";
import { judge, tally, type Verdict } from "./verdict.ts";

const LEAST_SHARE_ALIKE = 0.97;

/** Gives whether enough of the examples of tiers 1 and 2 are answered alike. */
export async function compareExamples(spark: Spark, engine: Answerer): Promise<boolean> {
  const verdicts: Verdict[] = [];
  let unsteady = 0;
  for (const { name } of sparkFunctions().filter(({ tier }) => tier <= 2)) {
    for (const question of await examplesOf(name, spark)) {
      const [theirs, ours] = await Promise.all([spark.answer(question), engine.answer(question)]);
      const { verdict, detail } = judge(question, theirs, ours);
      if (verdict !== "alike" && judge(question, theirs, await spark.answer(question)).verdict !== "alike") {
        unsteady++;
        continue;
      }
      verdicts.push(verdict);
      if (detail) console.log(`${verdict}: ${detail}\n  ${JSON.stringify(question)}`);
    }
  }
  const share = verdicts.filter((verdict) => verdict === "alike").length / verdicts.length;
  console.log(`${verdicts.length} examples, ${(100 * share).toFixed(1)}% alike: ${tally(verdicts)}`);
  console.log(`${unsteady} more are left out, since Spark's own answer changes from run to run.`);
  return share >= LEAST_SHARE_ALIKE;
}

async function examplesOf(name: string, spark: Spark): Promise<Question[]> {
  const described = await spark.answer({ sql: `DESCRIBE FUNCTION EXTENDED \`${name}\`` });
  if ("error" in described) throw new Error(`Spark cannot describe ${name}: ${described.message}`);
  const questions: Question[] = [];
  let conf: Conf = {};
  for (const [, sql] of described.rows.join("\n").matchAll(/^ +> (.*?); *$/gms)) {
    const [, key, value] = sql.match(/^SET\s+([\w.]+)\s*=\s*(.*)/i) ?? [];
    if (key) conf = { ...conf, [key]: value };
    else questions.push({ sql, conf, approx: true });
  }
  return questions;
}
