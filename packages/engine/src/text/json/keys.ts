import { type Slice, sliceText } from "../../columns/slice.ts";
import { hasBytesAt } from "../utf8.ts";

const MAX_SEARCHED_KEYS = 32;
const MAX_REMEMBERED_KEYS = 10_000;

interface Key<T> {
  readonly bytes: Uint8Array;
  readonly value: T;
  next?: Key<T>;
}

/** Finds what an object's key stands for without making a string, by expecting the key that came next last time. */
export class KeyIndex<T> {
  private readonly byName = new Map<string, Key<T>>();
  private readonly searched: Key<T>[] = [];
  private last: Key<T> | undefined;

  constructor(private readonly meaningOf: (name: string) => T) {}

  find(text: Slice): T {
    const { last } = this;
    let key = last?.next;
    if (!key || !spells(text, key)) {
      key = this.search(text);
      if (last) last.next = key;
    }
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
