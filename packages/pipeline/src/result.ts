import type { ScanStatistics } from "@sparquet/engine";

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

/** Of a source, a step or a destination. The counts of files and row groups are a source's. */
export interface StepMetrics extends Partial<ScanStatistics> {
  /** Its path in the document, such as `transformations[2]`. */
  readonly step: string;
  /** `file:line:column` */
  readonly position: string;
  /** A step's type, `read` or `write`. */
  readonly type: string;
  /** Null for a source, and where the run did not get that far. */
  readonly rowsIn: number | null;
  readonly rowsOut: number | null;
  /** Summed over threads. Steps that are computed together have equal shares. */
  readonly milliseconds: number;
  /** A later filter was applied before this step, so `rowsOut` lacks the rows that it drops. */
  readonly filteredEarly?: true;
  /** Set on an inner or left join that gave more rows than its left side had: their ratio. */
  readonly multipliedBy?: number;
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
  /** Only with the option `metrics`. */
  readonly stepMetrics?: readonly StepMetrics[];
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
