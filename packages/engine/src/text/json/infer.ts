// Spark's inference: fields in order of name, and text wherever values disagree.

import { decodeText, sliceText } from "../../columns/slice.ts";
import {
  arrayType,
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimalType,
  type Field,
  field,
  LONG,
  MAX_DECIMAL_PRECISION,
  STRING,
  structType,
  TIMESTAMP,
} from "../../types/data-type.ts";
import { fitsBits } from "../../types/numeric.ts";
import type { Settings } from "../../types/settings.ts";
import { type DatetimeFormats, datetimeParserOf } from "../datetime-formats.ts";
import type { JsonCursor, JsonToken } from "../json-cursor.ts";
import { parseDecimalDigits } from "../numbers/parse-number.ts";
import { KeyIndex } from "./keys.ts";

const IS_BOOLEAN = 1;
const IS_LONG = 2;
const IS_DECIMAL = 4;
const IS_DOUBLE = 8;
const IS_TIMESTAMP = 16;
const IS_STRING = 32;
const IS_ARRAY = 64;
const IS_OBJECT = 128;
const NUMBERS = IS_LONG | IS_DECIMAL | IS_DOUBLE;
const LONG_DIGITS = 20;

export interface JsonInferenceOptions extends DatetimeFormats {
  readonly primitivesAsString?: boolean;
  readonly prefersDecimal?: boolean;
  readonly inferTimestamp?: boolean;
  readonly dropFieldIfAllNull?: boolean;
}

/** What the values at one place in the records have been. Plain data. */
export interface Shape {
  kinds: number;
  wholeDigits: number;
  scale: number;
  element: Shape | undefined;
  readonly fields: Map<string, Shape>;
}

export function emptyShape(): Shape {
  return { kinds: 0, wholeDigits: 0, scale: 0, element: undefined, fields: new Map() };
}

function fieldShape({ fields }: Shape, name: string): Shape {
  const shape = fields.get(name) ?? emptyShape();
  fields.set(name, shape);
  return shape;
}

export function addShape(into: Shape, other: Shape): Shape {
  into.kinds |= other.kinds;
  into.wholeDigits = Math.max(into.wholeDigits, other.wholeDigits);
  into.scale = Math.max(into.scale, other.scale);
  if (other.element) into.element = addShape(into.element ?? emptyShape(), other.element);
  for (const [name, shape] of other.fields) addShape(fieldShape(into, name), shape);
  return into;
}

/** Reads the rest of the value that a token began, and adds it to a shape. */
type Observer = (token: JsonToken) => void;

interface Place {
  readonly shape: Shape;
  readonly keys: KeyIndex<Place>;
  items: Place | undefined;
}

export function observerOf(
  root: Shape,
  cursor: JsonCursor,
  options: JsonInferenceOptions,
  settings: Settings,
): Observer {
  const parseTimestamp = options.inferTimestamp ? datetimeParserOf(TIMESTAMP, options, settings) : undefined;

  const exactKind = (shape: Shape, text: string, isInteger: boolean): number => {
    const number = parseDecimalDigits(text);
    if (!number || number.scale < 0 || Math.max(number.precision, number.scale) > MAX_DECIMAL_PRECISION) return 0;
    if (isInteger && fitsBits(number.unscaled, 64)) return IS_LONG;
    shape.wholeDigits = Math.max(shape.wholeDigits, number.precision - number.scale);
    shape.scale = Math.max(shape.scale, number.scale);
    return IS_DECIMAL;
  };

  const scalarKind = (shape: Shape, token: JsonToken): number => {
    const { bytes, tokenStart, at, text } = cursor;
    if (token === "null") return 0;
    if (token === "string") {
      if (text.start === text.end) return 0;
      const decimal = options.prefersDecimal ? exactKind(shape, sliceText(text), false) : 0;
      return decimal || (parseTimestamp?.(text.bytes, text.start, text.end) === undefined ? IS_STRING : IS_TIMESTAMP);
    }
    if (options.primitivesAsString) return IS_STRING;
    if (token === "true" || token === "false") return IS_BOOLEAN;
    if (token === "integer" && at - tokenStart <= 18) return IS_LONG;
    if (token !== "integer" && !options.prefersDecimal) return IS_DOUBLE;
    return exactKind(shape, decodeText(bytes, tokenStart, at), token === "integer") || IS_DOUBLE;
  };

  const placeOf = (shape: Shape): Place => ({
    shape,
    keys: new KeyIndex((name) => placeOf(fieldShape(shape, name))),
    items: undefined,
  });

  const observe = (place: Place, token: JsonToken): void => {
    const { shape } = place;
    if (token === "object") observeObject(place);
    else if (token === "array") observeArray(place);
    else if (token !== "string" || (shape.kinds & IS_STRING) === 0) shape.kinds |= scalarKind(shape, token);
  };

  const observeObject = ({ shape, keys }: Place): void => {
    shape.kinds |= IS_OBJECT;
    for (let field = keys.read(cursor, true); field; field = keys.read(cursor, false)) observe(field, cursor.next());
  };

  const observeArray = (place: Place): void => {
    const { shape } = place;
    shape.kinds |= IS_ARRAY;
    shape.element ??= emptyShape();
    place.items ??= placeOf(shape.element);
    for (let first = true; cursor.hasItem(first); first = false) observe(place.items, cursor.next());
  };

  const top = placeOf(root);
  return (token) => observe(top, token);
}

export function fieldsOfShape({ fields }: Shape, options: JsonInferenceOptions): Field[] {
  return [...fields.keys()].sort().flatMap((name) => {
    const type = typeOfShape(fields.get(name) as Shape, options);
    return type && name !== "" ? field(name, type) : [];
  });
}

/** Nothing for an object without fields, which Spark leaves out. */
export function typeOfShape(shape: Shape, options: JsonInferenceOptions): DataType | undefined {
  const { kinds, scale } = shape;
  switch (kinds) {
    case 0:
      return options.dropFieldIfAllNull ? undefined : STRING;
    case IS_BOOLEAN:
      return BOOLEAN;
    case IS_LONG:
      return LONG;
    case IS_TIMESTAMP:
      return TIMESTAMP;
    case IS_ARRAY: {
      const element = typeOfShape(shape.element as Shape, options);
      return element && arrayType(element);
    }
    case IS_OBJECT: {
      const fields = fieldsOfShape(shape, options);
      return fields.length > 0 ? structType(fields) : undefined;
    }
  }
  if (kinds & ~NUMBERS) return STRING;
  const precision = Math.max(shape.wholeDigits, kinds & IS_LONG ? LONG_DIGITS : 0) + scale;
  return kinds & IS_DOUBLE || precision > MAX_DECIMAL_PRECISION ? DOUBLE : decimalType(precision, scale);
}
