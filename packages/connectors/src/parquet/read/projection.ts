// How to get the wanted columns, with the wanted types, from one file's schema. Plain data.
import { type DataType, elementType, fail, isNested, quoteName, type Schema, typeText } from "@sparquet/engine";
import type { NumberedField, NumberedType } from "../../schema/field-ids.ts";
import { type NameRules, nameFinder, nameKey } from "../../schema/names.ts";
import { type Calendar, calendarOf } from "./calendar.ts";
import { canConvert } from "./convert.ts";
import type { Footer } from "./footer.ts";
import { type GroupNode, type LeafNode, type SchemaNode, typeOfNode } from "./schema.ts";

export interface LeafRead {
  readonly node: LeafNode;
  readonly type: DataType;
  readonly calendar: Calendar;
}

/** `leaf` is a position in `Projection.leaves`: the column itself, or one whose levels tell a nested column's shape. */
export type Shape =
  | { readonly kind: "missing"; readonly type: DataType }
  | { readonly kind: "leaf"; readonly leaf: number; readonly definedAt: number }
  | { readonly kind: "struct"; readonly leaf: number; readonly definedAt: number; readonly fields: readonly Shape[] }
  | { readonly kind: "list"; readonly leaf: number; readonly definedAt: number; readonly element: Shape };

export interface Projection {
  readonly columns: readonly Shape[];
  readonly leaves: readonly LeafRead[];
}

/** Matches by name, or by a field's number where it has one, at every depth. What the file lacks is null. */
export function projectionOf(footer: Footer, wanted: Schema, rules: NameRules): Projection {
  const leaves: LeafRead[] = [];

  const addLeaf = (node: LeafNode, type = node.stored.type): void => {
    leaves.push({ node, type, calendar: calendarOf(footer.properties, node.stored) });
  };

  const fieldsOf = ({ children }: GroupNode, fields: Schema): Shape[] => {
    const positionOf = nameFinder(children, rules);
    const hasTwins = children.some(({ name }, index) => positionOf(name) !== index);
    return fields.map(({ name, type, fieldId, mappedNames }: NumberedField) => {
      if (fieldId !== undefined) {
        const hasIds = children.some((child) => child.fieldId !== undefined);
        if (!hasIds && !mappedNames) {
          fail("FAILED_READ_FILE", "The table finds its columns by field id, and this file has none.");
        }
        const numbered = children.find((child) =>
          hasIds ? child.fieldId === fieldId : mappedNames?.includes(child.name),
        );
        return numbered ? shapeOf(numbered, type, name) : { kind: "missing", type };
      }
      if (hasTwins && children.filter((child) => nameKey(child.name, rules) === nameKey(name, rules)).length > 1) {
        fail("COLUMN_ALREADY_EXISTS", `The file has two columns ${quoteName(name)}.`, "Set spark.sql.caseSensitive.");
      }
      const node = children[positionOf(name)];
      return node ? shapeOf(node, type, name) : { kind: "missing", type };
    });
  };

  const shapeOf = (node: SchemaNode, type: NumberedType, name: string): Shape => {
    const { definedAt } = node;
    const leaf = leaves.length;
    if (type.kind === "null") return { kind: "missing", type };
    if (node.kind === "leaf" && !isNested(type) && canConvert(node.stored.type, type)) {
      const isUuid = type.isUuid && node.stored.size === 16;
      addLeaf(isUuid ? { ...node, stored: { ...node.stored, form: "uuid" } } : node, type);
      return { kind: "leaf", leaf, definedAt };
    }
    let shape: Shape;
    if (node.kind === "struct" && type.kind === "struct") {
      shape = { kind: "struct", leaf, definedAt, fields: fieldsOf(node, type.fields) };
    } else if (node.kind === "list" && !node.isMap && type.kind === "array") {
      shape = { kind: "list", leaf, definedAt, element: shapeOf(node.element, type.element, name) };
    } else if (node.kind === "list" && node.element.kind === "struct" && node.isMap && type.kind === "map") {
      const [key, value] = node.element.children;
      const children = [
        { ...key, name: "key" },
        { ...value, name: "value" },
      ];
      shape = {
        kind: "list",
        leaf,
        definedAt,
        element: shapeOf({ ...node.element, children }, elementType(type), name),
      };
    } else {
      const message = `The column ${quoteName(name)} is ${typeText(typeOfNode(node))} in this file, not ${typeText(type)}.`;
      return fail("FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH", message, "Read such files separately.");
    }
    if (leaves.length === leaf) addLeaf(firstLeafOf(node));
    return shape;
  };

  return { columns: fieldsOf(footer.root, wanted), leaves };
}

function firstLeafOf(node: SchemaNode): LeafNode {
  return node.kind === "leaf" ? node : firstLeafOf(node.kind === "list" ? node.element : node.children[0]);
}
