export interface OutputMetrics {
  readonly format: string;
  readonly path: string;
  readonly mode: string;
  readonly rowsWritten: number;
}

export interface ValidationResult {
  readonly ruleType: string;
  readonly checkName: string;
  readonly passed: boolean;
  readonly severity: "pass" | "warn" | "fail";
  readonly failedCount: number;
  readonly metricValue: number | null;
  readonly message: string;
}

export interface PipelineResult {
  readonly pipelineName: string;
  readonly success: boolean;
  /** A `stop_if_empty` step ended the run. */
  readonly skipped: boolean;
  readonly rowsRead: number;
  /** The sum over `outputMetrics`. */
  readonly rowsWritten: number;
  /** The destinations that were written, also when a later one failed. */
  readonly outputMetrics: readonly OutputMetrics[];
  readonly validationResults: readonly ValidationResult[];
  readonly warnings: readonly string[];
  /** Where it failed, the error class, the cause and what to try. */
  readonly error: string | null;
  readonly errorClass: string | null;
}

/** A result as the command line and test files spell it. */
export function snakeCased(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(snakeCased);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key.replace(/[A-Z]/g, "_$&").toLowerCase(),
    snakeCased(item),
  ]);
  return Object.fromEntries(entries);
}
