import { type Answer, difference, type Question } from "../conformance/support/sql-answers.ts";

/** `silent` is other rows or types than Spark's, or rows where Spark fails. */
export type Verdict = "alike" | "silent" | "refused" | "other error";

export function judge(question: Question, spark: Answer, ours: Answer): { verdict: Verdict; detail?: string } {
  const detail = difference(question, withShortestDigits(spark), withShortestDigits(ours));
  if (!detail) return { verdict: "alike" };
  return { verdict: "rows" in ours ? "silent" : "rows" in spark ? "refused" : "other error", detail };
}

/** Java 17 prints some floating-point numbers with more digits than later versions, which we follow. */
function withShortestDigits(answer: Answer): Answer {
  if ("error" in answer) return answer;
  const respell = (cell: string | null, at: number) => {
    const [type] = answer.columns[at].type.match(/\b(double|float)\b/) ?? [];
    const round = type === "float" ? Math.fround : Number;
    return cell && type ? cell.replace(/\d\.\d+E-?\d+/g, (digits) => `${round(Number(digits))}`) : cell;
  };
  return { ...answer, rows: answer.rows.map((row) => row.map(respell)) };
}

export function tally(verdicts: readonly Verdict[]): string {
  const kinds: Verdict[] = ["alike", "silent", "refused", "other error"];
  return kinds.map((kind) => `${verdicts.filter((verdict) => verdict === kind).length} ${kind}`).join(", ");
}
