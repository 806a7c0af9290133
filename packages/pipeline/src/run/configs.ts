import { didYouMean, fail, notSupported, type Settings, timeZoneOf } from "@sparquet/engine";

export type Configs = ReadonlyMap<string, string>;

const ANSI = "spark.sql.ansi.enabled";
const CASE_SENSITIVE = "spark.sql.caseSensitive";
const TIME_ZONE = "spark.sql.session.timeZone";
export const WAREHOUSE = "spark.sql.warehouse.dir";

const HONOURED = [
  ANSI,
  CASE_SENSITIVE,
  TIME_ZONE,
  WAREHOUSE,
  "spark.sql.sources.partitionOverwriteMode",
  "spark.sql.parquet.compression.codec",
  "spark.databricks.delta.schema.autoMerge.enabled",
];

/** Configs that change results, with the one value that we behave by. */
const FIXED: readonly (readonly [name: RegExp, value: string])[] = [
  [/^legacy\.(?:timeParserPolicy|ctePrecedencePolicy)$|RebaseModeIn(?:Read|Write)$/, "corrected"],
  [/^legacy\.sizeOfNull$/, "true"],
  [/^legacy\./, "false"],
  [/^storeAssignmentPolicy$/, "ansi"],
  [/^mapKeyDedupPolicy$/, "exception"],
  [/^timestampType$/, "timestamp_ltz"],
  [/^columnNameOfCorruptRecord$/, "_corrupt_record"],
  [/^(?:decimalOperations\.allowPrecisionLoss|jsonGenerator\.ignoreNullFields|retainGroupColumns)$/, "true"],
  [/^(?:(?:group|order)ByOrdinal|groupByAliases|sources\.partitionColumnTypeInference\.enabled)$/, "true"],
  [/^parquet\.(?:int96AsTimestamp|inferTimestampNTZ\.enabled)$/, "true"],
  [/^parquet\.(?:binaryAsString|mergeSchema|int96TimestampConversion|writeLegacyFormat)$/, "false"],
  [/^(?:ansi\.|parser\.(?:escaped|quoted)|files\.ignore|function\.(?:concat|elt)|preserveCharVarchar)/, "false"],
];

/** Tells whether the config is honoured. Any other that passes only tunes a cluster. */
export function checkConfig(name: string, value: string): boolean {
  if (name === TIME_ZONE) timeZoneOf(value);
  if ((name === ANSI || name === CASE_SENSITIVE) && !/^(?:true|false)$/i.test(value)) {
    fail("INVALID_CONF_VALUE.TYPE_MISMATCH", `${name} must be true or false, not "${value}".`);
  }
  if (HONOURED.includes(name)) return true;
  if (HONOURED.some((known) => known.toLowerCase() === name.toLowerCase())) {
    fail("INVALID_CONF_NAME", `There is no config ${name}.`, didYouMean(name, HONOURED));
  }
  const fixed =
    name.startsWith("spark.sql.") && FIXED.find(([pattern]) => pattern.test(name.slice("spark.sql.".length)));
  if (fixed && fixed[1] !== value.toLowerCase())
    notSupported(`${name}=${value}`, `We behave as Spark does with ${fixed[1]}.`);
  return false;
}

export function settingsOf(configs: Configs): Settings {
  return {
    ansi: configs.get(ANSI)?.toLowerCase() !== "false",
    caseSensitive: configs.get(CASE_SENSITIVE)?.toLowerCase() === "true",
    timeZone: configs.get(TIME_ZONE) ?? systemTimeZone(),
    now: Date.now() * 1000,
  };
}

/** The honoured configs that a cluster's session can take, with our settings written out. Its warehouse is its own. */
export function sessionConfigs(configs: Configs, { ansi, caseSensitive, timeZone }: Settings): Configs {
  return new Map([
    ...[...configs].filter(([name]) => HONOURED.includes(name) && name !== WAREHOUSE),
    [ANSI, String(ansi)],
    [CASE_SENSITIVE, String(caseSensitive)],
    [TIME_ZONE, timeZone],
  ]);
}

/** Starting `Intl` takes longer than a small run, so a machine on UTC all year is told by its clock. */
function systemTimeZone(): string {
  const years = [1880, 1935, 1975, 2000, 2025];
  const isUtc = years.every((year) =>
    [0, 6].every((month) => new Date(year, month).getTime() === Date.UTC(year, month)),
  );
  return isUtc ? "UTC" : new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
