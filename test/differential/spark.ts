import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { type Answer, DEFAULT_CONF, type Question } from "../conformance/support/sql-answers.ts";

/** Real Spark, in one process that takes one question at a time. */
export class Spark {
  private readonly child = spawn(
    process.env.SPARK_PYTHON ?? process.env.PYTHON ?? "python3",
    ["test/differential/spark.py"],
    { stdio: ["pipe", "pipe", "inherit"] },
  );
  private readonly lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();

  async answer({ sql, conf }: Question): Promise<Answer> {
    this.child.stdin.write(`${JSON.stringify({ sql, conf: { ...DEFAULT_CONF, ...conf } })}\n`);
    const { value, done } = await this.lines.next();
    if (done) throw new Error("Spark ended. Set SPARK_PYTHON to a Python that has pyspark 4.1, and install Java 17.");
    return JSON.parse(value);
  }

  stop(): void {
    this.child.stdin.end();
  }
}
