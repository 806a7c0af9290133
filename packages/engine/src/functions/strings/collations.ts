// Strings with a collation can be compared. Whatever else would depend on the collation is refused.
import { coerce } from "../../coercion/cast.ts";
import { fail, notSupported } from "../../errors/sparquet-error.ts";
import { quoteName } from "../../errors/suggest.ts";
import { anyOf, type Expr, literal } from "../../expressions/expr.ts";
import { containsType, type DataType, INT, STRING } from "../../types/data-type.ts";
import { compareStrings } from "../../types/value.ts";
import { type CallSite, defineFunction, type FunctionDefinition, type ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";
import { callOf, wrongType } from "../signatures.ts";

const DEFAULT = "UTF8_BINARY";
const KNOWN = /^(?:UTF8_BINARY|UTF8_LCASE|UNICODE(_CI)?(_AI)?)(_RTRIM)?$/;
const COMPARISONS = ["=", "<=>", "<", "<=", ">", ">="];
const SEARCHES = ["contains", "startswith", "endswith"];
/** These do not look at the text, or are rewritten to comparisons. */
const INDIFFERENT = [
  "typeof",
  "string",
  "collate",
  "collation",
  "isnull",
  "isnotnull",
  "length",
  "octet_length",
  "!=",
  "between",
];

function collationOf(type: DataType): string | undefined {
  return type.kind === "string" ? type.collation : undefined;
}

function lowerCased(text: string): string {
  return text.toLowerCase().replaceAll("ς", "σ");
}

function comparerOf(collation: string): (a: string, b: string) => number {
  const [, ignoresCase, ignoresAccents, trims] = KNOWN.exec(collation) ?? notSupported(`The collation ${collation}`);
  const sensitivity = ignoresCase ? (ignoresAccents ? "base" : "accent") : ignoresAccents ? "case" : "variant";
  const compare = collation.startsWith("UNICODE") ? new Intl.Collator("en", { sensitivity }).compare : compareStrings;
  const folded = collation.startsWith("UTF8_LCASE") ? lowerCased : String;
  const keyOf = (text: string): string => folded(trims ? text.replace(/ +$/, "") : text);
  return (a, b) => Math.sign(compare(keyOf(a), keyOf(b)));
}

function sharedCollation({ args, name }: CallSite): string {
  const explicit = args.filter((arg) => arg.kind === "call" && arg.name === "collate");
  const names = new Set(
    (explicit.length > 0 ? explicit : args.filter((arg) => arg.kind !== "literal")).map(
      (arg) => collationOf(arg.type) ?? DEFAULT,
    ),
  );
  if (names.size === 1) return [...names][0];
  if (explicit.length === 0) notSupported(`${quoteName(name)} on columns of different collations`, "Add a COLLATE.");
  return fail(
    "COLLATION_MISMATCH.EXPLICIT",
    `${quoteName(name)} was given the collations ${[...names].join(" and ")}.`,
  );
}

function resolveCollated(name: string, site: CallSite): Expr {
  const collation = sharedCollation(site);
  const [a, b, ...others] = site.args.map((arg) => callOf("collate", STRING, [arg]));
  const compared = (operator: string, other: Expr): Expr =>
    site.call(operator, callOf("$collated_order", INT, [a, other], collation), literal(0, INT));
  if (name === "in") return anyOf([b, ...others].map((item) => compared("=", item)));
  if (name === "<=>") return site.call("coalesce", compared("=", b), site.call("<=>", a, b));
  if (COMPARISONS.includes(name)) return compared(name, b);
  if (collation !== "UTF8_LCASE") notSupported(`${quoteName(name)} on a string with the collation ${collation}`);
  return site.call(name, ...[a, b].map((text) => callOf("$collated_lower", STRING, [text])));
}

/** The definition to use for arguments of these types. */
export function underCollations(definition: FunctionDefinition, types: readonly DataType[]): FunctionDefinition {
  const { name } = definition;
  const isCollated = types.some((type) => containsType(type, (inner) => collationOf(inner) !== undefined));
  if (!isCollated || INDIFFERENT.includes(name)) return definition;
  const isComparison =
    [...COMPARISONS, ...SEARCHES, "in"].includes(name) &&
    types.every(({ kind }) => kind === "string" || kind === "null");
  if (definition.kind !== "scalar" || !isComparison)
    return notSupported(`${quoteName(name)} on a string with a collation`);
  return defineFunction({ ...definition, resolve: (_, site) => resolveCollated(name, site) });
}

/** Spark names a literal beside a collated string with the collation that it takes on. */
export function collatedNames(names: readonly string[], args: readonly Expr[]): readonly string[] {
  const collation = args.map((arg) => collationOf(arg.type)).find(Boolean);
  if (!collation) return names;
  return names.map((name, at) =>
    args[at]?.kind === "literal" && args[at].type.kind === "string" ? `'${name}' collate ${collation}` : name,
  );
}

const collate = defineFunction({
  name: "collate",
  arity: 2,
  resolve([type], site) {
    const given = site.constant(site.args[1]);
    if (typeof given !== "string")
      return fail("NON_FOLDABLE_ARGUMENT", "The name of a collation must be a constant text.");
    const collation = given
      .toUpperCase()
      .replace(/^SYSTEM\.BUILTIN\./, "")
      .replace(/_[CA]S(?=_|$)/g, "")
      .replace("_AI_CI", "_CI_AI");
    if (/^[A-Z]{2,3}(_|$)/.test(collation)) notSupported(`The collation ${given}`);
    if (!KNOWN.test(collation)) fail("COLLATION_INVALID_NAME", `There is no collation ${given}.`);
    if (type.kind !== "string" && type.kind !== "null") wrongType(site, 0, "STRING");
    const text = type.kind === "null" ? coerce(site.args[0], STRING, site) : site.args[0];
    return callOf("collate", collation === DEFAULT ? STRING : { kind: "string", collation }, [text]);
  },
  compile: () => ({ emit: ([text]) => text }),
});

export const COLLATIONS: readonly ScalarFunction[] = [
  collate,
  defineFunction({
    name: "collation",
    arity: 1,
    resolve: ([type], site) =>
      type.kind === "string" || type.kind === "null"
        ? literal(`SYSTEM.BUILTIN.${collationOf(type) ?? DEFAULT}`, STRING)
        : wrongType(site, 0, "STRING"),
  }),
  defineFixed({
    name: "$collated_order",
    args: [STRING, STRING],
    returns: INT,
    compile: ({ options }) => ({ values: comparerOf(options as string) }),
  }),
  defineFixed({ name: "$collated_lower", args: [STRING], returns: STRING, compile: () => ({ values: lowerCased }) }),
];
