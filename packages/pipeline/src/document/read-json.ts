// JSON text with placeholders, to nodes that remember their line and column.
import { firstIndexWhere, SparquetError } from "@sparquet/engine";
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Differs } from "./differences.ts";
import { fillString, holdsSql, type Parameters, parameterText } from "./parameters.ts";
import { containerNode, type DocumentNode } from "./place.ts";

interface Template {
  readonly file: string;
  readonly text: string;
}

/** Where a bare placeholder's value stands in the filled text, and how far it moved what follows. */
interface Insertion {
  readonly start: number;
  readonly end: number;
  readonly shift: number;
}

const STRING_OR_BARE_PLACEHOLDER = /"(?:[^"\\]|\\.)*"|\{(\w+)\}/g;
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.)*"|[[\]{}]/g;
const MAX_CHARACTERS = 64 << 20;
const MAX_NESTING = 1000;

/** Where the text first nests too deeply for the parser, which recurses. */
function tooDeepAt(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token.length === 1) depth += "[{".includes(token) ? 1 : -1;
    if (depth > MAX_NESTING) return index;
  }
  return undefined;
}

export function readJson({ file, text }: Template, parameters: Parameters, differs: Differs): DocumentNode {
  if (text.length > MAX_CHARACTERS) {
    const message = `The document is larger than ${MAX_CHARACTERS >> 20} MB.`;
    throw new SparquetError({ errorClass: "INVALID_PIPELINE", message, hint: "Is it a data file?", origin: file });
  }
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const positionInTemplate = (offset: number): string => {
    const line = firstIndexWhere(lineStarts.length, (index) => lineStarts[index] > offset);
    return `${file}:${line}:${offset - lineStarts[line - 1] + 1}`;
  };
  const reject = (origin: string, message: string, hint?: string): never => {
    throw new SparquetError({ errorClass: "INVALID_PIPELINE", message, hint, origin });
  };

  const insertions: Insertion[] = [];
  const filled = text.replace(STRING_OR_BARE_PLACEHOLDER, (written, name: string | undefined, offset: number) => {
    if (name === undefined) return written;
    const value =
      parameterText(parameters, name) ??
      reject(positionInTemplate(offset), `${written} has no value, and is not JSON.`, `Pass --param ${name}=VALUE.`);
    const before = insertions.at(-1)?.shift ?? 0;
    insertions.push({
      start: offset + before,
      end: offset + before + value.length,
      shift: before + value.length - written.length,
    });
    return value;
  });
  const isInserted = (offset: number): boolean => insertions.some(({ start, end }) => offset >= start && offset < end);
  const positionOf = (offset: number): string => {
    const shift = insertions.findLast(({ end }) => end <= offset)?.shift ?? 0;
    const inside = insertions.find(({ start, end }) => offset >= start && offset < end);
    return positionInTemplate((inside?.start ?? offset) - shift);
  };

  const deep = tooDeepAt(filled);
  if (deep !== undefined)
    reject(positionOf(deep), `The document is nested too deeply: more than ${MAX_NESTING} levels.`);
  const errors: ParseError[] = [];
  const tree = parseTree(filled, errors, { disallowComments: true });
  if (!tree || errors.length > 0) {
    const problem = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const hint = "JSON has double quotes, no comments, and no comma after the last item.";
    return reject(positionOf(errors[0].offset), `This is not JSON: ${problem}.`, hint);
  }

  const stringOf = ({ value, offset }: Node, isSql: boolean): string =>
    isInserted(offset)
      ? value
      : fillString(value, isSql, parameters, (difference, detail) => differs(difference, detail, positionOf(offset)));

  const convert = (node: Node, isSql: boolean): DocumentNode => {
    const position = (): string => positionOf(node.offset);
    const parts = node.children ?? [];
    if (node.type === "string") return { value: stringOf(node, isSql), position };
    if (node.type === "number")
      return { value: node.value, digits: filled.slice(node.offset, node.offset + node.length), position };
    if (node.type === "array")
      return containerNode(new Map(parts.map((item, at) => [at, convert(item, isSql)])), true, position);
    if (node.type !== "object") return { value: node.value, position };
    const properties = parts.map(({ children = [] }) => ({ key: stringOf(children[0], false), node: children[1] }));
    const seen = new Set<string>();
    for (const [at, { key }] of properties.entries()) {
      if (seen.has(key)) reject(positionOf(parts[at].offset), `The key "${key}" is given twice.`, "Keep one of them.");
      seen.add(key);
    }
    const typeNode = properties.find(({ key }) => key === "type")?.node;
    const type = typeNode && String(convert(typeNode, false).value).toLowerCase();
    const children = properties.map(({ key, node }) => [key, convert(node, isSql || holdsSql(key, type))] as const);
    return containerNode(new Map(children), false, position);
  };
  return convert(tree, false);
}
