import { isSparquetError, SparquetError } from "@sparquet/engine";
import { describeDifference } from "../document/differences.ts";
import { PLACEHOLDER } from "../document/parameters.ts";
import { withoutSecrets } from "../document/secrets.ts";
import type { OutputMetrics, PipelineResult, StepMetrics, ValidationResult } from "../result.ts";
import type { Reporter } from "../steps/step.ts";

/** What a run has done and said so far. */
export class Progress implements Reporter {
  rowsRead = 0;
  skipped = false;
  secrets: readonly string[] = [];
  stepMetrics?: readonly StepMetrics[];
  readonly outputMetrics: OutputMetrics[] = [];
  readonly validationResults: ValidationResult[] = [];
  private readonly warnings = new Set<string>();

  constructor(
    public name: string,
    private readonly strict: boolean,
    readonly print: (text: string) => void,
  ) {}

  masked(text: string): string {
    return withoutSecrets(text, this.secrets);
  }

  warn(message: string, origin?: string): void {
    this.warnings.add(origin ? `${origin}: ${message}` : message);
  }

  readonly differs = (difference: string, detail: string, origin?: string): void => {
    const message = describeDifference(difference, detail);
    if (this.strict)
      throw new SparquetError({
        errorClass: "NOT_PORTABLE",
        message,
        origin,
        hint: "Strict mode makes this an error.",
      });
    this.warn(`[${difference}] ${message}`, origin);
  };

  result(failure?: SparquetError): PipelineResult {
    const { name, skipped, rowsRead, outputMetrics, validationResults, stepMetrics } = this;
    return {
      pipelineName: name,
      success: !failure,
      skipped,
      rowsRead,
      rowsWritten: outputMetrics.reduce((sum, { rowsWritten }) => sum + rowsWritten, 0),
      outputMetrics: outputMetrics.map((output) => ({ ...output, path: this.masked(output.path) })),
      validationResults,
      ...(stepMetrics && { stepMetrics }),
      warnings: [...this.warnings].map((warning) => this.masked(warning)),
      error: failure ? this.masked(failure.message) : null,
      errorClass: failure?.errorClass ?? null,
    };
  }
}

/** A placeholder with no value stays in the text, where the SQL parser is the first to trip over it. */
function withPlaceholderHint(error: SparquetError): SparquetError {
  const { errorClass, span } = error.details;
  if (errorClass !== "PARSE_SYNTAX_ERROR" || !span) return error;
  const found = [...span.text.matchAll(PLACEHOLDER)].find(({ index }) => index === span.start);
  if (!found) return error;
  const [, variable, parameter] = found;
  const hint = variable
    ? `No earlier collect step has "as": "${variable}". Rules never see variables.`
    : `The parameter ${parameter} has no value. Give it one, such as with --param ${parameter}=VALUE.`;
  return new SparquetError({ ...error.details, hint });
}

/** Only a fault of ours keeps its stack. */
export function asFailure(error: unknown): SparquetError {
  if (isSparquetError(error)) return withPlaceholderHint(error);
  const { name, message, stack, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (name === "AbortError" || name === "TimeoutError") return new SparquetError({ errorClass: "CANCELLED", message });
  if (name === "RangeError" && message.includes("call stack")) {
    const hint = "Split the longest expression, or add a checkpoint step.";
    return new SparquetError({ errorClass: "PLAN_TOO_DEEP", message: "The pipeline is nested too deeply.", hint });
  }
  return new SparquetError(
    syscall ? { errorClass: "IO_ERROR", message } : { errorClass: "INTERNAL_ERROR", message: stack ?? String(error) },
  );
}
