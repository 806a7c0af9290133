import { AGGREGATES } from "../aggregates/index.ts";
import { WINDOW_FUNCTIONS } from "../windows/index.ts";
import { BITS } from "./arithmetic/bits.ts";
import { OPERATORS } from "./arithmetic/operators.ts";
import { SIGNS } from "./arithmetic/signs.ts";
import { cast } from "./cast/index.ts";
import { CAST_SHORTHANDS } from "./cast/shorthands.ts";
import { COMPARISONS } from "./comparisons.ts";
import { CONDITIONALS } from "./conditionals.ts";
import { DISTANCES } from "./dates/distances.ts";
import { EPOCH } from "./dates/epoch.ts";
import { MAKERS } from "./dates/makers.ts";
import { DATE_PART_FUNCTIONS } from "./dates/parts.ts";
import { DATE_STEPS } from "./dates/steps.ts";
import { DATETIME_TEXT } from "./dates/text.ts";
import { TRUNCATION } from "./dates/truncation.ts";
import { ZONE_SHIFTS } from "./dates/zones.ts";
import type { FunctionDefinition } from "./definition.ts";
import { CSV_FUNCTIONS } from "./documents/csv.ts";
import { JSON_FUNCTIONS } from "./documents/json.ts";
import { JSON_PATHS } from "./documents/json-paths.ts";
import { VARIANTS } from "./documents/variants.ts";
import { DIGESTS } from "./hashes/digests.ts";
import { VALUE_HASHES } from "./hashes/value-hashes.ts";
import { LOGIC } from "./logic.ts";
import { DOUBLE_FUNCTIONS } from "./math/doubles.ts";
import { EXTREMES } from "./math/extremes.ts";
import { INTEGER_FUNCTIONS } from "./math/integers.ts";
import { RANDOM } from "./math/random.ts";
import { AES } from "./misc/aes.ts";
import { ASSERTIONS } from "./misc/assertions.ts";
import { ENVIRONMENT } from "./misc/environment.ts";
import { URLS } from "./misc/urls.ts";
import { ACCESSORS } from "./nested/access.ts";
import { ARRAY_SEARCHES } from "./nested/array-search.ts";
import { ARRAY_SHAPES } from "./nested/array-shapes.ts";
import { CONSTRUCTORS } from "./nested/constructors.ts";
import { ELEMENTS } from "./nested/elements.ts";
import { LAMBDA_FUNCTIONS } from "./nested/lambdas.ts";
import { MAPS } from "./nested/maps.ts";
import { sequence } from "./nested/sequence.ts";
import { QUERY_SUPPORT } from "./query-support.ts";
import { ROUNDING } from "./rounding.ts";
import { SESSION } from "./session.ts";
import { BINARY_TEXT } from "./strings/base64.ts";
import { BYTE_FUNCTIONS } from "./strings/bytes.ts";
import { CHARACTER_FUNCTIONS } from "./strings/characters.ts";
import { CHARSET_FUNCTIONS } from "./strings/charsets.ts";
import { COLLATIONS } from "./strings/collations.ts";
import { concat } from "./strings/concat.ts";
import { FORMATTING } from "./strings/formatting.ts";
import { JOINING } from "./strings/joining.ts";
import { LETTER_CASE } from "./strings/letter-case.ts";
import { PATTERN_TESTS } from "./strings/like.ts";
import { PADDING } from "./strings/padding.ts";
import { REGEX_FUNCTIONS } from "./strings/regex.ts";
import { SEARCHES } from "./strings/search.ts";
import { SUBSTRINGS } from "./strings/substrings.ts";
import { TRIMS } from "./strings/trim.ts";
import { XML_RECORDS } from "./xml/records.ts";
import { XPATHS } from "./xml/xpath.ts";

const FAMILIES: readonly (readonly FunctionDefinition[])[] = [
  AGGREGATES,
  WINDOW_FUNCTIONS,
  QUERY_SUPPORT,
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
