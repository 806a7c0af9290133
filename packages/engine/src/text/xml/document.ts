import { createRequire } from "node:module";
import type { Document, Element } from "@xmldom/xmldom";

const ELEMENT_NODE = 1;
const TEXT_NODES = [3, 4];

export interface XmlOptions {
  readonly attributePrefix?: string;
  readonly valueTag?: string;
  readonly excludeAttribute?: boolean;
  readonly ignoreSurroundingSpaces?: boolean;
  readonly nullValue?: string;
  readonly rowTag?: string;
}

/** A named part of an element: the text of an attribute or of the element itself, or a child. */
type Member = readonly [name: string, content: string | Element];

/** Few pipelines read XML, so its libraries load on first use; a kernel cannot wait for an `import()`. */
export function loadXmlLibrary<Library>(name: "@xmldom/xmldom" | "xpath"): Library {
  return createRequire(import.meta.url)(name);
}

/** The parser gives `undefined` for a text that is not well formed. It never fetches an external entity. */
export function xmlParser(): (text: string) => Document | undefined {
  const { DOMParser, onWarningStopParsing } = loadXmlLibrary<typeof import("@xmldom/xmldom")>("@xmldom/xmldom");
  const parser = new DOMParser({
    locator: false,
    normalizeLineEndings: (text) => text.replace(/\r\n?/g, "\n"),
    onError: (_, message) => message.includes("replacement character") || onWarningStopParsing(),
  });
  return (text) => {
    try {
      return parser.parseFromString(text, "text/xml");
    } catch {
      return undefined;
    }
  };
}

export function hasChildElements(element: Element): boolean {
  return [...element.childNodes].some((node) => node.nodeType === ELEMENT_NODE);
}

export function membersOf(
  element: Element,
  { attributePrefix = "_", valueTag = "_VALUE", excludeAttribute }: XmlOptions,
): Member[] {
  const attributes = excludeAttribute ? [] : [...element.attributes];
  const members = attributes.map(({ name, value }): Member => [attributePrefix + name, value]);
  let text = "";
  const endText = (): void => {
    if (text.trim() !== "") members.push([valueTag, text]);
    text = "";
  };
  for (const node of element.childNodes) {
    if (TEXT_NODES.includes(node.nodeType)) text += node.nodeValue;
    if (node.nodeType !== ELEMENT_NODE) continue;
    endText();
    members.push([node.nodeName, node as Element]);
  }
  endText();
  return members;
}
