import { type Slice, sliceText } from "../../columns/slice.ts";
import type { JsonCursor } from "../json-cursor.ts";
import { hasBytesAt } from "../utf8.ts";

const MAX_SEARCHED_KEYS = 32;
const MAX_REMEMBERED_KEYS = 10_000;

interface Key<T> {
  readonly bytes: Uint8Array;
  readonly value: T;
  next: Key<T> | undefined;
  /** How it was written as an object's first key, and as a later one: from after the last value to its colon. */
  asFirst: Spelling | undefined;
  asLater: Spelling | undefined;
}

interface Spelling {
  readonly words: Int32Array;
  readonly length: number;
}

/** Finds what an object's key stands for without making a string, by expecting the key that came next last time. */
export class KeyIndex<T> {
  private readonly byName = new Map<string, Key<T>>();
  private readonly searched: Key<T>[] = [];
  private last: Key<T> | undefined;

  constructor(private readonly meaningOf: (name: string) => T) {}

  /** As `JsonCursor.hasKey`, but gives the key's meaning, and nothing at the object's end. */
  read(cursor: JsonCursor, isFirst: boolean): T | undefined {
    const key = this.last?.next;
    const spelling = isFirst ? key?.asFirst : key?.asLater;
    if (spelling === undefined || !cursor.skipWords(spelling.words, spelling.length))
      return this.parse(cursor, isFirst);
    this.last = key;
    return (key as Key<T>).value;
  }

  private parse(cursor: JsonCursor, isFirst: boolean): T | undefined {
    const start = cursor.at;
    if (!cursor.hasKey(isFirst)) return undefined;
    const { last } = this;
    const expected = last?.next;
    const key = expected && spells(cursor.text, expected) ? expected : this.search(cursor.text);
    const length = cursor.at - start;
    if (key === expected && length >= 4)
      key[isFirst ? "asFirst" : "asLater"] ??= { words: cursor.wordsSince(start), length };
    if (last) last.next = key;
    this.last = key;
    return key.value;
  }

  private search(text: Slice): Key<T> {
    for (const key of this.searched) if (spells(text, key)) return key;
    const name = sliceText(text);
    let key = this.byName.get(name);
    if (!key) {
      key = {
        bytes: new Uint8Array(text.bytes.subarray(text.start, text.end)),
        value: this.meaningOf(name),
        next: undefined,
        asFirst: undefined,
        asLater: undefined,
      };
      if (this.searched.length < MAX_SEARCHED_KEYS) this.searched.push(key);
      else if (this.byName.size < MAX_REMEMBERED_KEYS) this.byName.set(name, key);
    }
    return key;
  }
}

function spells({ bytes, start, end }: Slice, key: Key<unknown>): boolean {
  return end - start === key.bytes.length && hasBytesAt(bytes, start, end, key.bytes);
}
