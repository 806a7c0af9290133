import { locate, SparquetError } from "@sparquet/engine";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };
type Key = string | number;

export interface DocumentNode {
  readonly value: Json;
  /** In the order of the text, which an object does not keep for a key such as "2024". */
  readonly children?: ReadonlyMap<Key, DocumentNode>;
  /** A number as it was written, with all its digits. */
  readonly digits?: string;
  /** `file:line:column` */
  position(): string;
  /** Set on what `$include` brought in: its path in its own file. */
  readonly path?: string;
}

export function containerNode(
  children: ReadonlyMap<Key, DocumentNode>,
  isList: boolean,
  position: () => string,
): DocumentNode {
  const entries = [...children].map(([key, child]) => [key, child.value] as const);
  return { value: isList ? entries.map(([, value]) => value) : Object.fromEntries(entries), children, position };
}

/** A part of a pipeline document that knows where it stands. It need not exist. */
export class Place {
  constructor(
    private readonly parent: DocumentNode,
    readonly node: DocumentNode | undefined = undefined,
    readonly path = "",
  ) {}

  static root(node: DocumentNode): Place {
    return new Place(node, node);
  }

  get value(): Json | undefined {
    return this.node?.value;
  }

  /** Whether there is a value other than null. */
  get isSet(): boolean {
    return (this.value ?? null) !== null;
  }

  get text(): string {
    return this.node?.digits ?? String(this.value);
  }

  /** `file:line:column` */
  get position(): string {
    return (this.node ?? this.parent).position();
  }

  get origin(): string {
    return this.path ? `${this.position}, ${this.path}` : this.position;
  }

  at(key: Key): Place {
    const child = this.node?.children?.get(key);
    const path = typeof key === "number" ? `${this.path}[${key}]` : this.path ? `${this.path}.${key}` : key;
    return new Place(this.node ?? this.parent, child, child?.path ?? path);
  }

  /** The first of several spellings that is set, else the first. */
  atAny(...keys: string[]): Place {
    return keys.map((key) => this.at(key)).find((place) => place.isSet) ?? this.at(keys[0]);
  }

  entries(): [string, Place][] {
    return [...(this.node?.children?.keys() ?? [])].map((key) => [String(key), this.at(key)]);
  }

  /** A list's items. Any other value is a list of one. */
  items(): Place[] {
    if (Array.isArray(this.value)) return this.entries().map(([, item]) => item);
    return this.isSet ? [this] : [];
  }

  /** The same place with other keys. */
  withChildren(children: ReadonlyMap<Key, DocumentNode>): Place {
    const { position } = this.node ?? this.parent;
    return new Place(this.parent, containerNode(children, Array.isArray(this.value), position), this.path);
  }

  /** The same place with each string changed, except under the keys in `spared`. */
  mapStrings(change: (text: string) => string, spared: readonly Key[]): Place {
    const mapped = (node: DocumentNode, skip: readonly Key[]): DocumentNode => {
      if (typeof node.value === "string") return { ...node, value: change(node.value) };
      if (!node.children) return node;
      const children = [...node.children].map(
        ([key, child]) => [key, skip.includes(key) ? child : mapped(child, [])] as const,
      );
      return containerNode(new Map(children), Array.isArray(node.value), node.position);
    };
    return new Place(this.parent, this.node && mapped(this.node, spared), this.path);
  }

  fail(message: string, hint?: string, errorClass = "INVALID_PIPELINE"): never {
    throw new SparquetError({ errorClass, message, hint, origin: this.origin });
  }

  /** Reports the errors of some work here, unless they have a place already. */
  check<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw locate(error, { origin: this.origin });
    }
  }

  /** As `check`, for work that may wait. */
  async during<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      throw locate(error, { origin: this.origin });
    }
  }
}
