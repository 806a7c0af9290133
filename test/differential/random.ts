// Generated expressions and queries, put to both engines.
import { type Answer, type Answerer, sparkFunctions } from "../conformance/support/sql-answers.ts";
import { Generator, questionOf, type Tree, type Trial, textOf, type World } from "./generate.ts";
import { shrink } from "./shrink.ts";
import type { Spark } from "./spark.ts";
import { judge, tally, type Verdict } from "./verdict.ts";

const EXPRESSIONS_PER_WORLD = 40;
const NOT_DETERMINISTIC = ["current_date", "current_timestamp", "now", "rand", "uuid", "monotonically_increasing_id"];

export interface RandomOptions {
  readonly seed: number;
  readonly expressions: number;
  readonly queries: number;
  readonly loose?: boolean;
  /** How many of the differences to shrink. */
  readonly shrink: number;
}

/** Gives whether no difference was silent. */
export async function compareRandom(spark: Spark, engine: Answerer, options: RandomOptions): Promise<boolean> {
  const generator = new Generator(options.seed, options.loose ? 0.4 : 0);
  const outcomes: { trial: Trial; verdict: Verdict; hasRows: boolean }[] = [];
  let shrinksLeft = options.shrink;

  async function retry(trial: Trial) {
    const question = questionOf([trial.tree], trial);
    const [theirs, ours] = await Promise.all([spark.answer(question), engine.answer(question)]);
    return judge(question, theirs, ours);
  }

  async function compare(trees: readonly Tree[], world: World): Promise<void> {
    const ours = new Map<Tree, Answer>();
    for (const tree of trees) ours.set(tree, await engine.answer(questionOf([tree], world)));
    // One failure spoils a batch, so those that fail here go to Spark alone.
    const fails = (tree: Tree) => "error" in (ours.get(tree) as Answer);
    for (const batch of [trees.filter((tree) => !fails(tree)), ...trees.filter(fails).map((tree) => [tree])]) {
      for (const [at, theirs] of (await askTogether(spark, batch, world)).entries()) {
        const trial = { ...world, tree: batch[at] };
        const { verdict, detail } = judge(questionOf([trial.tree], world), theirs, ours.get(trial.tree) as Answer);
        outcomes.push({ trial, verdict, hasRows: "rows" in theirs });
        if (verdict === "alike") continue;
        const small =
          shrinksLeft-- > 0 ? await shrink(trial, async (other) => (await retry(other)).verdict === verdict) : trial;
        console.log(`${verdict}: ${small === trial ? detail : (await retry(small)).detail}`);
        console.log(`  ${JSON.stringify(questionOf([small.tree], small))}`);
      }
    }
  }

  for (let left = options.expressions; left > 0; left -= EXPRESSIONS_PER_WORLD) {
    const length = Math.min(left, EXPRESSIONS_PER_WORLD);
    await compare(
      Array.from({ length }, (_, at) => generator.tree("expression", options.loose ? 1 : 1 + (at % 3))),
      generator.world(5, 0.3),
    );
  }
  for (let query = 0; query < options.queries; query++) {
    await compare([generator.tree("query", query % 2)], generator.world(7, 0.2));
  }

  for (const kind of ["expressions", "queries"]) {
    const own = outcomes.filter(({ trial }) => (trial.tree.kind === "query") === (kind === "queries"));
    const answered = own.filter(({ hasRows }) => hasRows).length;
    console.log(`${own.length} ${kind}, ${answered} with rows on Spark: ${tally(own.map(({ verdict }) => verdict))}`);
  }
  console.log(`Tier 1 functions not used: ${unused(outcomes.map(({ trial }) => trial.tree)).join(" ") || "none"}`);
  return outcomes.every(({ verdict }) => verdict !== "silent");
}

/** Spark's answer for each tree, from one query where none fails, and otherwise by halves. */
async function askTogether(spark: Spark, trees: readonly Tree[], world: World): Promise<Answer[]> {
  if (trees.length === 0) return [];
  const answer = await spark.answer(questionOf(trees, world));
  if (trees.length === 1) return [answer];
  if ("error" in answer) {
    const half = trees.length >> 1;
    return [
      ...(await askTogether(spark, trees.slice(0, half), world)),
      ...(await askTogether(spark, trees.slice(half), world)),
    ];
  }
  const { columns, rows } = answer;
  return trees.map((_, at) => ({
    columns: [columns[0], columns[at + 1]],
    rows: rows.map((row) => [row[0], row[at + 1]]),
  }));
}

function unused(trees: readonly Tree[]): string[] {
  const tokens = new Set(
    trees.flatMap(
      (tree) =>
        textOf(tree)
          .toLowerCase()
          .match(/\w+|[-+*/%&|^~!<=>]+/g) ?? [],
    ),
  );
  const wanted = sparkFunctions().filter(({ name, tier }) => tier === 1 && !NOT_DETERMINISTIC.includes(name));
  return wanted.map(({ name }) => name).filter((name) => !tokens.has(name));
}
