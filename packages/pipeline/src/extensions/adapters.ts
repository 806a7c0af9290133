// A program's extensions as the definitions that the built-in steps, rules and formats have.
import type { Connector, Source } from "@sparquet/connectors";
import {
  type Batch,
  frameOf,
  isSparquetError,
  outputOf,
  parseExpression,
  type Relation,
  type Schema,
  type Settings,
  SparquetError,
  scanOf,
  type Table,
  totalLength,
  typeText,
} from "@sparquet/engine";
import type { Table as ArrowTable } from "apache-arrow";
import * as v from "valibot";
import { Place } from "../document/place.ts";
import { readJson } from "../document/read-json.ts";
import { rowsWhere } from "../rules/rows.ts";
import { defineRule, type RuleDefinition } from "../rules/rule.ts";
import { checkSteps } from "../steps/apply.ts";
import { defineStep, Opaque, type StepDefinition } from "../steps/step.ts";
import type { Reader, ReadRequest, TableData, Transformation, Validator, Writer } from "./types.ts";

async function toArrow(schema: Schema, batches: readonly Batch[], settings: Settings): Promise<ArrowTable> {
  return (await import("../arrow/to-arrow.ts")).toArrow(schema, batches, settings);
}

export async function tableOf(data: TableData): Promise<Table> {
  return (await import("../arrow/from-arrow.ts")).inputTable(data);
}

/** A fault in a program's code is reported as its own, with its stack. */
async function guarded<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (isSparquetError(error)) throw error;
    const [first, ...frames] = ((error as Error | null)?.stack ?? String(error)).split("\n");
    throw new SparquetError({
      errorClass: "EXTENSION_FAILED",
      message: `The ${name} failed: ${first}`,
      hint: frames[0]?.trim(),
    });
  }
}

function requestOf({ path, options }: Source): ReadRequest {
  return { path, options: Object.fromEntries(options) };
}

function entriesOf(keys: readonly string[] = []): Record<string, v.GenericSchema> {
  return Object.fromEntries(keys.map((key) => [key, v.optional(v.any())]));
}

export function readerOf(format: string, read: Reader): Connector["open"] {
  return async (source) => ({
    ...(await tableOf(await guarded(`${format} reader`, () => read(requestOf(source))))),
    label: `${format} ${source.path}`,
  });
}

export function writerOf(format: string, write: Writer): Connector["prepare"] {
  return async (destination, rows, { execution }) => {
    let batches: readonly Batch[] = [];
    return {
      plan: rows,
      async stage(runner, plan) {
        batches = await runner.collect(plan);
        return totalLength(batches);
      },
      async publish() {
        const table = await toArrow(outputOf(rows), batches, execution.settings);
        const { mode, partitionBy } = destination;
        await guarded(`${format} writer`, () => write(table, { ...requestOf(destination), mode, partitionBy }));
      },
      dispose: async () => {},
    };
  };
}

export function stepOf(type: string, transformation: Transformation): StepDefinition {
  const name = `step ${type}`;
  const entries = entriesOf(transformation.keys);
  if ("expand" in transformation) {
    return defineStep(type, entries, {
      async lower(step, input, site) {
        const columns = (await site.backend.schemaOf(input)).map((column) => ({
          name: column.name,
          type: typeText(column.type),
        }));
        const text = JSON.stringify(await guarded(name, () => transformation.expand(step as never, columns)), null, 2);
        const steps = Place.root(
          readJson({ file: `${site.place.origin}, as expanded`, text }, {}, site.reporter.differs),
        );
        checkSteps(steps, site);
        return site.apply(steps, input);
      },
    });
  }
  return defineStep(type, entries, {
    async lower(step, input, { backend }) {
      const { schema, batches } = await backend.batches(input);
      const parts: Relation[] = [];
      for (const some of batches.length > 0 ? batches.map((batch) => [batch]) : [[]]) {
        const batch = await toArrow(schema, some, backend.settings);
        const table = await tableOf(await guarded(name, () => transformation.map(batch, step as never)));
        parts.push({ kind: "bound", frame: frameOf(scanOf(table)) });
      }
      return unionByName(parts);
    },
    preview: () => Promise.reject(new Opaque()),
    mapsBatches: true,
  });
}

/** By halves, so that thousands of batches make a shallow plan. */
function unionByName(parts: readonly Relation[]): Relation {
  const half = parts.length >> 1;
  return half === 0
    ? parts[0]
    : { kind: "union_by_name", left: unionByName(parts.slice(0, half)), right: unionByName(parts.slice(half)) };
}

export function ruleOf(type: string, validator: Validator): RuleDefinition {
  const name = `rule ${type}`;
  return defineRule(type, entriesOf(validator.keys), async (rule, frame, { place, backend }) => {
    if ("failsWhere" in validator) {
      const condition = await guarded(name, () => validator.failsWhere(rule as never));
      return rowsWhere(frame, parseExpression(condition, place.origin), `Rows where ${condition}`);
    }
    return {
      query: frame,
      async reduce(schema, batches) {
        const table = await toArrow(schema, batches, backend.settings);
        const {
          passed,
          failedCount = Number(!passed),
          metricValue = null,
          message = "",
        } = await guarded(name, () => validator.check(table, rule as never));
        return [passed, failedCount, metricValue, message];
      },
      judge: ([passed, failedCount, metricValue, message]) => ({
        severity: passed ? "pass" : "fail",
        failedCount: Number(failedCount),
        metricValue: metricValue as number | null,
        message: String(message),
      }),
    };
  });
}
