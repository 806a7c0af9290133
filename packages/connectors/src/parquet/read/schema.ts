// A file's schema as a tree of structs, lists and leaves, whichever legacy layout it was written in.
import {
  arrayType,
  type DataType,
  decodeText,
  field,
  mapType,
  notSupported,
  type Schema,
  structType,
} from "@sparquet/engine";
import { Converted, corrupt, Logical, Repetition } from "../constants.ts";
import type { Struct } from "../thrift.ts";
import { type LeafType, leafTypeOf } from "./leaf-type.ts";

const MAX_DEPTH = 1000;

interface NodeBase {
  readonly name: string;
  /** Set on a struct's children, where the file numbers them. */
  readonly fieldId?: number;
  /** The definition level from which it is not null. */
  readonly definedAt: number;
}

export interface LeafNode extends NodeBase {
  readonly kind: "leaf";
  /** Its position among a row group's chunks. */
  readonly index: number;
  readonly maxRepetition: number;
  readonly stored: LeafType;
}

export interface GroupNode extends NodeBase {
  readonly kind: "struct";
  readonly children: readonly SchemaNode[];
}

/** It has an element from the definition level after `definedAt`. */
interface ListNode extends NodeBase {
  readonly kind: "list";
  readonly isMap: boolean;
  readonly element: SchemaNode;
}

export type SchemaNode = LeafNode | GroupNode | ListNode;

export function schemaTree(elements: readonly Struct[]): GroupNode {
  let next = 0;
  let leaves = 0;
  const peek = (ahead = 0): Struct => elements[next + ahead] ?? corrupt("its schema ends early");
  const take = (): Struct => elements[next++] ?? corrupt("its schema ends early");
  const nameOf = (element: Struct): string => decodeText(element.bytes(4) ?? corrupt("a column has no name"));
  const childCount = (element: Struct): number => Math.max(0, element.number(5) ?? 0);
  const isRepeated = (element: Struct): boolean => element.number(3) === Repetition.repeated;

  const readField = (parentDefinedAt: number, repetition: number, depth: number): SchemaNode => {
    const element = take();
    if (!isRepeated(element)) {
      return readContent(
        element,
        parentDefinedAt + Number(element.number(3) === Repetition.optional),
        repetition,
        depth,
      );
    }
    const content = readContent(element, parentDefinedAt + 1, repetition + 1, depth);
    return { kind: "list", name: content.name, definedAt: parentDefinedAt, isMap: false, element: content };
  };

  const readGroup = (element: Struct, definedAt: number, repetition: number, depth: number): GroupNode => {
    const children: SchemaNode[] = [];
    while (children.length < childCount(element)) {
      const fieldId = peek().number(9);
      children.push({ ...readField(definedAt, repetition, depth + 1), fieldId });
    }
    return { kind: "struct", name: nameOf(element), definedAt, children };
  };

  const readContent = (element: Struct, definedAt: number, repetition: number, depth: number): SchemaNode => {
    if (depth > MAX_DEPTH) corrupt("its schema is nested too deeply");
    const name = nameOf(element);
    if (childCount(element) === 0) {
      return {
        kind: "leaf",
        name,
        definedAt,
        index: leaves++,
        maxRepetition: repetition,
        stored: leafTypeOf(element, name),
      };
    }
    const logical = element.struct(10)?.choice();
    const converted = element.number(6);
    if (logical === Logical.variant) notSupported(`The variant column ${name} in Parquet`);
    const isMap = logical === Logical.map || converted === Converted.map || converted === Converted.mapKeyValue;
    const isList = logical === Logical.list || converted === Converted.list;
    if (!(isMap || isList) || childCount(element) !== 1 || !isRepeated(peek())) {
      return readGroup(element, definedAt, repetition, depth);
    }

    const repeated = take();
    const inner = [definedAt + 1, repetition + 1, depth + 1] as const;
    if (isMap && childCount(repeated) === 2) {
      return { kind: "list", name, definedAt, isMap, element: readGroup(repeated, ...inner) };
    }
    // The format's rules for old files, in which the repeated field may itself be the element.
    const wraps =
      childCount(repeated) === 1 && !isRepeated(peek()) && !["array", `${name}_tuple`].includes(nameOf(repeated));
    return {
      kind: "list",
      name,
      definedAt,
      isMap: false,
      element: wraps ? readField(...inner) : readContent(repeated, ...inner),
    };
  };

  return readGroup(take(), 0, 0, 0);
}

export function structFieldsOf({ children }: GroupNode): Schema {
  return children.map((child) => field(child.name, typeOfNode(child)));
}

export function typeOfNode(node: SchemaNode): DataType {
  if (node.kind === "leaf") return node.stored.type;
  if (node.kind === "struct") return structType(structFieldsOf(node));
  const element = typeOfNode(node.element);
  return node.isMap && element.kind === "struct"
    ? mapType(element.fields[0].type, element.fields[1].type)
    : arrayType(element);
}
