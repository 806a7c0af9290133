// Which manifests and files can hold a scan's rows, judged by their partitions.
import {
  comparatorOf,
  constantStatistics,
  type DataType,
  isFloating,
  isIntegral,
  mayMatch,
  type ScanPredicate,
  sameType,
  type Value,
} from "@sparquet/engine";
import type { NumberedField, NumberedType } from "../schema/field-ids.ts";
import type { Entry, ManifestFile } from "./manifests.ts";
import { type Metadata, type PartitionField, partitionTypes, specOf } from "./metadata.ts";
import { resultType, transformer } from "./transforms.ts";
import { decodeBound } from "./values.ts";

type ColumnPredicate = Exclude<ScanPredicate, { readonly parts: unknown }>;

const CALENDAR = /^(year|month|day|hour)$/;
const KNOWN = /^(identity|year|month|day|hour|(bucket|truncate)\[\d+\])$/;
const ANY: ScanPredicate = { kind: "and", parts: [] };

export class PartitionFilter {
  private readonly bySpec: ScanPredicate[][] = [];

  constructor(
    private readonly metadata: Metadata,
    private readonly columns: readonly NumberedField[],
    private readonly predicates: readonly ScanPredicate[],
  ) {}

  keepsManifest({ partition_spec_id: specId, partitions }: ManifestFile): boolean {
    const types = partitionTypes(this.metadata, specOf(this.metadata, specId));
    return mayMatch(this.onPartitions(specId), (at) => {
      const summary = partitions?.[at];
      if (!summary) return undefined;
      const [min, max] = [summary.lower_bound, summary.upper_bound].map((bytes) => decodeBound(types[at], bytes));
      return { min, max, noNulls: !summary.contains_null };
    });
  }

  keepsFile({ specId, partition }: Entry): boolean {
    return mayMatch(this.onPartitions(specId), (at) => constantStatistics(partition[at]));
  }

  /** What holds of the partition of each row that passes the predicates. */
  private onPartitions(specId: number): ScanPredicate[] {
    const project = (predicate: ScanPredicate): ScanPredicate => {
      if ("parts" in predicate) return { ...predicate, parts: predicate.parts.map(project) };
      const { fieldId, type } = this.columns[predicate.column];
      const parts = specOf(this.metadata, specId).fields.map((field, at) =>
        field["source-id"] === fieldId && !(type as NumberedType).isUuid && sameType(type, predicate.type)
          ? onField(predicate, field, at)
          : ANY,
      );
      return { kind: "and", parts };
    };
    this.bySpec[specId] ??= this.predicates.map(project);
    return this.bySpec[specId];
  }
}

function onField(predicate: ColumnPredicate, { transform }: PartitionField, column: number): ScanPredicate {
  const source = predicate.type;
  if (!canSkipBy(transform, source)) return ANY;
  const type = resultType(transform, source);
  if (transform === "identity" || (predicate.kind !== "in" && predicate.kind !== "compare")) {
    return { ...predicate, column, type };
  }
  const apply = transformer(transform, source);
  const partitionsOf = (value: Value): Value[] => {
    const own = apply(value);
    // Early writers rounded times before 1970 up.
    return CALENDAR.test(transform) && (own as number) < 0 ? [own, (own as number) + 1] : [own];
  };
  if (predicate.kind === "in" || predicate.operator === "=") {
    const values = predicate.kind === "in" ? predicate.sortedValues : [predicate.value];
    return { kind: "in", column, type, sortedValues: values.flatMap(partitionsOf).sort(comparatorOf(type)) };
  }
  if (transform.startsWith("bucket")) return ANY;
  const [least, greatest = least] = partitionsOf(predicate.value);
  return predicate.operator.startsWith("<")
    ? { kind: "compare", column, type, operator: "<=", value: greatest }
    : { kind: "compare", column, type, operator: ">=", value: least };
}

/** Summaries leave out NaN, and a truncated integer may have wrapped around. Column bounds serve for both. */
function canSkipBy(transform: string, source: DataType): boolean {
  return KNOWN.test(transform) && !isFloating(source) && !(transform.startsWith("truncate") && isIntegral(source));
}
