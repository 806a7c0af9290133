// A cell is a value as a test file spells it. Its number keeps its digits until the column's type is known.
import {
  arrayType,
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimalType,
  decodeText,
  elementType,
  encodeText,
  field,
  formatterOf,
  isFloating,
  isIntegral,
  LONG,
  NULL,
  parserOf,
  type Settings,
  STRING,
  structType,
  type Value,
  widerType,
} from "@sparquet/engine";
import type { Place } from "../document/place.ts";

class Digits {
  constructor(readonly text: string) {}
}

export type Cell = null | boolean | string | Digits | readonly Cell[] | ReadonlyMap<string, Cell>;

export function cellAt(place: Place): Cell {
  const { value = null, node } = place;
  if (node?.digits !== undefined) return new Digits(node.digits);
  if (Array.isArray(value)) return place.items().map(cellAt);
  return node?.children ? new Map(place.entries().map(([key, item]) => [key, cellAt(item)])) : (value as Cell);
}

export function cellJson(cell: Cell): string {
  if (cell instanceof Digits) return cell.text;
  if (Array.isArray(cell)) return `[${cell.map(cellJson).join(", ")}]`;
  if (!(cell instanceof Map)) return JSON.stringify(cell);
  return cell.size === 0
    ? "{}"
    : `{ ${[...cell].map(([key, item]) => `${JSON.stringify(key)}: ${cellJson(item)}`).join(", ")} }`;
}

/** `undefined` when the type cannot hold exactly that. */
export function valueOfCell(cell: Cell, type: DataType, settings: Settings): Value | undefined {
  if (cell === null) return null;
  const all = (cells: readonly Cell[], typeAt: (index: number) => DataType): Value | undefined => {
    const values = cells.map((item, index) => valueOfCell(item, typeAt(index), settings));
    return values.includes(undefined) ? undefined : (values as Value[]);
  };
  if (type.kind === "struct") {
    const { fields } = type;
    if (cell instanceof Map && [...cell.keys()].some((key) => !fields.some(({ name }) => name === key)))
      return undefined;
    const cells = cell instanceof Map ? fields.map(({ name }) => cell.get(name) ?? null) : cell;
    return Array.isArray(cells) && cells.length === fields.length
      ? all(cells, (index) => fields[index].type)
      : undefined;
  }
  if (type.kind === "array" || type.kind === "map") {
    const cells = cell instanceof Map && type.kind === "map" ? [...cell] : cell;
    return Array.isArray(cells) ? all(cells, () => elementType(type)) : undefined;
  }
  if (cell instanceof Map && type.kind === "binary" && typeof cell.get("hex") === "string")
    return new Uint8Array(Buffer.from(cell.get("hex"), "hex"));
  if (cell instanceof Map || Array.isArray(cell) || type.kind === "null") return undefined;
  const text = cell instanceof Digits ? cell.text : String(cell);
  // A cast would round, and a wrong digit would then pass.
  if (type.kind === "decimal" && new RegExp(`\\.\\d{${type.scale}}0*[1-9]\\d*$`).test(text)) return undefined;
  // Likewise, it would drop a time of day.
  if (type.kind === "date" && /\d[ T](?!00:00(?::00(?:\.0+)?)?Z?$)./.test(text.trim())) return undefined;
  return parserOf(type, { ...settings, ansi: true })(text);
}

/** What JavaScript would round is text. */
export function cellOfValue(value: Value, type: DataType, settings: Settings): Cell {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  const items = value as Value[];
  if (type.kind === "struct")
    return new Map(type.fields.map((each, at) => [each.name, cellOfValue(items[at], each.type, settings)]));
  if (type.kind === "array") return items.map((item) => cellOfValue(item, type.element, settings));
  if (type.kind === "map") {
    const pairs = (value as Value[][]).map(([key, item]) => [
      cellOfValue(key, type.key, settings),
      cellOfValue(item, type.value, settings),
    ]);
    return type.key.kind === "string" ? new Map(pairs as [string, Cell][]) : pairs;
  }
  if (type.kind === "binary") {
    const text = decodeText(value as Uint8Array);
    return Buffer.compare(encodeText(text), value as Uint8Array) === 0
      ? text
      : new Map([["hex", Buffer.from(value as Uint8Array).toString("hex")]]);
  }
  const text = formatterOf(type, settings)(value);
  return (isIntegral(type) || isFloating(type)) && Number.isFinite(value) ? new Digits(text) : text;
}

/** The type that holds all the cells, as Spark would infer it from JSON; text when they disagree. */
export function typeOfCells(cells: readonly Cell[], settings: Settings): DataType {
  const present = cells.filter((cell) => cell !== null);
  if (present.length > 0 && present.every(Array.isArray)) return arrayType(typeOfCells(present.flat(), settings));
  if (present.length > 0 && present.every((cell) => cell instanceof Map)) {
    const names = new Set(present.flatMap((cell) => [...cell.keys()]));
    return structType(
      [...names].map((name) =>
        field(
          name,
          typeOfCells(
            present.map((cell) => cell.get(name) ?? null),
            settings,
          ),
        ),
      ),
    );
  }
  const types = present.map((cell) => {
    if (!(cell instanceof Digits)) return typeof cell === "boolean" ? BOOLEAN : STRING;
    return !/^-?\d+$/.test(cell.text)
      ? DOUBLE
      : BigInt.asIntN(64, BigInt(cell.text)) === BigInt(cell.text)
        ? LONG
        : decimalType(38, 0);
  });
  const type = types.includes(STRING) ? STRING : widerType([NULL, ...types], settings);
  return !type || type.kind === "null" ? STRING : type;
}
