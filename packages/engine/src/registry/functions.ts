import { AGGREGATES } from "../aggregates/index.ts";
import { BITS } from "../functions/arithmetic/bits.ts";
import { OPERATORS } from "../functions/arithmetic/operators.ts";
import { SIGNS } from "../functions/arithmetic/signs.ts";
import { cast } from "../functions/cast/index.ts";
import { CAST_SHORTHANDS } from "../functions/cast/shorthands.ts";
import { COMPARISONS } from "../functions/comparisons.ts";
import { CONDITIONALS } from "../functions/conditionals.ts";
import { DISTANCES } from "../functions/dates/distances.ts";
import { EPOCH } from "../functions/dates/epoch.ts";
import { MAKERS } from "../functions/dates/makers.ts";
import { DATE_PART_FUNCTIONS } from "../functions/dates/parts.ts";
import { DATE_STEPS } from "../functions/dates/steps.ts";
import { DATETIME_TEXT } from "../functions/dates/text.ts";
import { TIME_WINDOWS } from "../functions/dates/time-windows.ts";
import { TRUNCATION } from "../functions/dates/truncation.ts";
import { ZONE_SHIFTS } from "../functions/dates/zones.ts";
import type { FunctionDefinition } from "../functions/definition.ts";
import { CSV_FUNCTIONS } from "../functions/documents/csv.ts";
import { JSON_FUNCTIONS } from "../functions/documents/json.ts";
import { JSON_PATHS } from "../functions/documents/json-paths.ts";
import { VARIANTS } from "../functions/documents/variants.ts";
import { DIGESTS } from "../functions/hashes/digests.ts";
import { VALUE_HASHES } from "../functions/hashes/value-hashes.ts";
import { LOGIC } from "../functions/logic.ts";
import { DOUBLE_FUNCTIONS } from "../functions/math/doubles.ts";
import { EXTREMES } from "../functions/math/extremes.ts";
import { INTEGER_FUNCTIONS } from "../functions/math/integers.ts";
import { RANDOM } from "../functions/math/random.ts";
import { AES } from "../functions/misc/aes.ts";
import { ASSERTIONS } from "../functions/misc/assertions.ts";
import { ENVIRONMENT } from "../functions/misc/environment.ts";
import { URLS } from "../functions/misc/urls.ts";
import { ACCESSORS } from "../functions/nested/access.ts";
import { ARRAY_SEARCHES } from "../functions/nested/array-search.ts";
import { ARRAY_SHAPES } from "../functions/nested/array-shapes.ts";
import { CONSTRUCTORS } from "../functions/nested/constructors.ts";
import { ELEMENTS } from "../functions/nested/elements.ts";
import { LAMBDA_FUNCTIONS } from "../functions/nested/lambdas.ts";
import { MAPS } from "../functions/nested/maps.ts";
import { sequence } from "../functions/nested/sequence.ts";
import { ROUNDING } from "../functions/rounding.ts";
import { SESSION } from "../functions/session.ts";
import { BINARY_TEXT } from "../functions/strings/base64.ts";
import { BYTE_FUNCTIONS } from "../functions/strings/bytes.ts";
import { CHARACTER_FUNCTIONS } from "../functions/strings/characters.ts";
import { CHARSET_FUNCTIONS } from "../functions/strings/charsets.ts";
import { COLLATIONS } from "../functions/strings/collations.ts";
import { concat } from "../functions/strings/concat.ts";
import { FORMATTING } from "../functions/strings/formatting.ts";
import { JOINING } from "../functions/strings/joining.ts";
import { LETTER_CASE } from "../functions/strings/letter-case.ts";
import { PATTERN_TESTS } from "../functions/strings/like.ts";
import { PADDING } from "../functions/strings/padding.ts";
import { REGEX_FUNCTIONS } from "../functions/strings/regex.ts";
import { SEARCHES } from "../functions/strings/search.ts";
import { SUBSTRINGS } from "../functions/strings/substrings.ts";
import { TRIMS } from "../functions/strings/trim.ts";
import { SUBQUERY_SUPPORT } from "../functions/subquery-support.ts";
import { XML_RECORDS } from "../functions/xml/records.ts";
import { XPATHS } from "../functions/xml/xpath.ts";
import { WINDOW_FUNCTIONS } from "../windows/index.ts";

const FAMILIES: readonly (readonly FunctionDefinition[])[] = [
  AGGREGATES,
  WINDOW_FUNCTIONS,
  SUBQUERY_SUPPORT,
  TIME_WINDOWS,
  [cast, concat, sequence],
  COMPARISONS,
  CONDITIONALS,
  LOGIC,
  OPERATORS,
  SIGNS,
  DATE_STEPS,
  DATETIME_TEXT,
  EPOCH,
  BYTE_FUNCTIONS,
  BITS,
  CAST_SHORTHANDS,
  DATE_PART_FUNCTIONS,
  JSON_FUNCTIONS,
  ACCESSORS,
  CONSTRUCTORS,
  ROUNDING,
  SESSION,
  LETTER_CASE,
  PATTERN_TESTS,
  SUBSTRINGS,
  TRIMS,
  XPATHS,
  XML_RECORDS,
  COLLATIONS,
  BINARY_TEXT,
  CHARSET_FUNCTIONS,
  FORMATTING,
  URLS,
  AES,
  ASSERTIONS,
  ENVIRONMENT,
  RANDOM,
  EXTREMES,
  INTEGER_FUNCTIONS,
  DOUBLE_FUNCTIONS,
  DIGESTS,
  VALUE_HASHES,
  CHARACTER_FUNCTIONS,
  SEARCHES,
  JOINING,
  PADDING,
  REGEX_FUNCTIONS,
  ELEMENTS,
  ARRAY_SEARCHES,
  ARRAY_SHAPES,
  MAPS,
  LAMBDA_FUNCTIONS,
  JSON_PATHS,
  TRUNCATION,
  DISTANCES,
  ZONE_SHIFTS,
  MAKERS,
  VARIANTS,
  CSV_FUNCTIONS,
];

const BY_NAME = new Map<string, FunctionDefinition>();
for (const definition of FAMILIES.flat()) {
  for (const name of [definition.name, ...(definition.aliases ?? [])]) BY_NAME.set(name, definition);
}

/** By name or alias, in any letter case. */
export function findFunction(name: string): FunctionDefinition | undefined {
  return BY_NAME.get(name) ?? BY_NAME.get(name.toLowerCase());
}

export function functionNames(): string[] {
  return [...BY_NAME.keys()].filter((name) => !name.startsWith("$"));
}
