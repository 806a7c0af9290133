// The table properties that we act on.
import { fail } from "@sparquet/engine";
import type { Configuration } from "./actions.ts";

type Configured = { readonly configuration: Configuration };

export const HOUR_MS = 3_600_000;
const UNIT_MS: Readonly<Record<string, number | undefined>> = {
  week: 168 * HOUR_MS,
  day: 24 * HOUR_MS,
  hour: HOUR_MS,
  minute: 60_000,
  second: 1000,
  millisecond: 1,
};
const DEFAULT_CHECKPOINT_INTERVAL = 10;

export function isEnabled(
  { configuration }: Configured,
  name: "appendOnly" | "enableChangeDataFeed" | "enableInCommitTimestamps",
): boolean {
  return configuration[`delta.${name}`]?.toLowerCase() === "true";
}

export function mappingMode({ configuration }: Configured): string {
  return configuration["delta.columnMapping.mode"]?.toLowerCase() ?? "none";
}

export function checkpointInterval({ configuration }: Configured): number {
  return Number(configuration["delta.checkpointInterval"]) || DEFAULT_CHECKPOINT_INTERVAL;
}

/** How long a removed file is kept for readers of older versions. */
export function retentionMs({ configuration }: Configured): number {
  const text = configuration["delta.deletedFileRetentionDuration"] ?? "1 week";
  const parts = text
    .toLowerCase()
    .replace("interval", "")
    .trim()
    .split(/(?<=[a-z])\s+/);
  const total = parts.reduce((sum, part) => {
    const [, count, unit] = /^(\d+)\s*([a-z]+?)s?$/.exec(part) ?? [];
    return sum + Number(count) * (UNIT_MS[unit] ?? NaN);
  }, 0);
  if (!Number.isNaN(total)) return total;
  return fail(
    "DELTA_INVALID_INTERVAL",
    `The table's delta.deletedFileRetentionDuration, "${text}", is not a duration.`,
  );
}
