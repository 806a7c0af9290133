// Code that reads row `i` of a flat column, and code that writes it.
import { builderOf } from "../columns/builder.ts";
import { floatColumn, integerColumn, integerWidthOf, layoutOf } from "../columns/column.ts";
import { scratch } from "../columns/scratch.ts";
import { newSlice } from "../columns/slice.ts";
import { valueReader } from "../columns/values.ts";
import { readInt64, readInt128, writeInt64, writeInt128 } from "../columns/words.ts";
import { type Code, js, newVariable } from "../expressions/code.ts";
import type { DataType } from "../types/data-type.ts";
import { SliceCollector } from "./slice-collector.ts";

/** How text and binary are held in a kernel: as `Slice`s, or as `Value`s. Other types have one form. */
export type Form = "slices" | "values";

interface Load {
  /** Runs before the loop. */
  readonly setUp: Code;
  readonly value: Code;
}

export function loadFrom(column: Code, type: DataType, form: Form): Load {
  const data = newVariable("data");
  const layout = layoutOf(type);
  if (layout === "float") return { setUp: js`const ${data} = ${column}.values;`, value: js`${data}[i]` };
  if (layout === "integer") return { setUp: js`const ${data} = ${column}.words;`, value: loadInteger(data, type) };
  if (layout !== "bytes" || form === "values") {
    return { setUp: js`const ${data} = ${valueReader}(${type}, ${column});`, value: js`${data}(i)` };
  }
  const [starts, ends] = [newVariable("starts"), newVariable("ends")];
  return {
    setUp: js`const ${data} = ${newSlice}(${column}.bytes), ${starts} = ${column}.starts, ${ends} = ${column}.ends;`,
    value: js`(${data}.start = ${starts}[i], ${data}.end = ${ends}[i], ${data})`,
  };
}

// The usual case is written in line, since V8 inlines only so many calls into one loop.
function loadInteger(words: Code, type: DataType): Code {
  const width = integerWidthOf(type);
  if (width === 1) return type.kind === "boolean" ? js`${words}[i] === 1` : js`${words}[i]`;
  if (width === 4) return js`${readInt128}(${words}, i)`;
  return js`((high = ${words}[2 * i + 1]) > -0x200000 && high < 0x200000
    ? high * 4294967296 + (${words}[2 * i] >>> 0) : ${readInt64}(${words}, i))`;
}

interface Store {
  readonly setUp: Code;
  readonly write: Code;
  /** The finished column. */
  readonly column: Code;
}

export function storeOf(type: DataType, value: Code, isNull: Code): Store {
  const [data, validity, nulls] = [newVariable("out"), newVariable("validity"), newVariable("nulls")];
  const finalValidity = js`${nulls} ? ${validity} : null`;
  const store = (allocate: Code, write: Code, column: Code, writeNull = js``): Store => ({
    setUp: js`const ${data} = ${allocate}, ${validity} = ${scratch}.bytes(length).fill(1); let ${nulls} = false;`,
    write: js`if (${isNull}) { ${validity}[i] = 0; ${nulls} = true; ${writeNull} } else { ${write} }`,
    column,
  });
  switch (layoutOf(type)) {
    case "float":
      return store(
        js`${scratch}.float64(length)`,
        js`${data}[i] = ${value};`,
        js`${floatColumn}(${data}, ${finalValidity})`,
      );
    case "integer": {
      const width = integerWidthOf(type);
      const column = js`${integerColumn}(${width}, ${data}, ${finalValidity})`;
      return store(js`${scratch}.int32(length * ${width})`, storeInteger(data, type, value), column);
    }
    case "bytes": {
      const begin = js`${new SliceCollector()}.begin(length, columns)`;
      return store(begin, js`${data}.set(i, ${value});`, js`${data}.finish(${finalValidity})`, js`${data}.skip(i);`);
    }
    default: {
      const builder = builderOf(type);
      return {
        setUp: js`${builder}.clear();`,
        write: js`${builder}.appendValue(${isNull} ? null : ${value});`,
        column: js`${builder}.build()`,
      };
    }
  }
}

function storeInteger(words: Code, type: DataType, value: Code): Code {
  const width = integerWidthOf(type);
  if (width === 1) return type.kind === "boolean" ? js`${words}[i] = ${value} ? 1 : 0;` : js`${words}[i] = ${value};`;
  if (width === 4) return js`${writeInt128}(${words}, i, ${value});`;
  return js`if (typeof ${value} === "number") {
    ${words}[2 * i] = ${value};
    ${words}[2 * i + 1] = Math.floor(${value} / 4294967296);
  } else ${writeInt64}(${words}, i, ${value});`;
}
