// A few offending values for a failed rule's message, found by the same aggregate that counts them.
import { callSyntax, STRING, type Syntax, type Value } from "@sparquet/engine";

const MAX_SAMPLE_CHARACTERS = 60;

export function samplesWhere(value: Syntax, filter: Syntax): Syntax[] {
  const text: Syntax = { kind: "cast", operand: value, type: STRING };
  return ["first", "min", "max"].map((name) => ({ ...callSyntax(name, text), filter }));
}

/** A sentence to follow the message, or nothing. */
export function sampleText(samples: readonly Value[]): string {
  const shown = [...new Set(samples)].flatMap((sample) => {
    if (typeof sample !== "string") return [];
    return JSON.stringify(
      sample.length > MAX_SAMPLE_CHARACTERS ? `${sample.slice(0, MAX_SAMPLE_CHARACTERS)}...` : sample,
    );
  });
  return shown.length > 0 ? ` For example: ${shown.join(", ")}.` : "";
}
