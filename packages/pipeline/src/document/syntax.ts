// Parts of a document as syntax and unresolved plans.
import { parseColumnName, parseExpression, type RelationOf, type Syntax, scalarSyntax } from "@sparquet/engine";
import type { Place } from "./place.ts";

export function expressionAt(place: Place): Syntax {
  return parseExpression(place.text, place.origin);
}

export function columnAt(place: Place): Syntax {
  return parseColumnName(place.text, place.origin);
}

/** A number with a point or an exponent is a double, as Python reads it. A whole one keeps all its digits. */
export function literalAt({ value, text }: Place): Syntax {
  if (typeof value !== "number") return scalarSyntax(value as string | boolean | null);
  return { kind: "number", text: /^-?\d+$/.test(text) ? text : `${text}D` };
}

export function sourceAt(place: Place): RelationOf<"read"> {
  const options = place
    .at("options")
    .entries()
    // A null `key_column` means no key, where any other null option is one not given.
    .filter(([name, option]) => option.isSet || name === "key_column")
    .map(([name, option]) => [
      name.toLowerCase(),
      Array.isArray(option.value) ? textsAt(option) : option.isSet ? option.text : "",
    ]);
  return {
    kind: "read",
    format: place.at("format").text.toLowerCase(),
    path: place.at("path").text,
    options: Object.fromEntries(options),
    origin: place.origin,
  };
}

export function textsAt(place: Place): string[] {
  return place.items().map((item) => item.text);
}
