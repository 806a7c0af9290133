import { grown } from "../columns/allocator.ts";
import {
  type Column,
  type IntegerColumn,
  type IntegerWidth,
  integerColumn,
  integerWidthOf,
} from "../columns/column.ts";
import { flatten } from "../columns/take.ts";
import { type Accumulator, type AggregateFunction, defineAggregate } from "../functions/definition.ts";
import { wrongType } from "../functions/signatures.ts";
import { INT, isIntegral } from "../types/data-type.ts";

type Combine = (a: number, b: number) => number;

function folder(width: IntegerWidth, combine: Combine): Accumulator {
  let cells: Int32Array = new Int32Array(0);
  let present: Uint8Array = new Uint8Array(0);
  const reserve = (groupCount: number): void => {
    if (groupCount <= present.length) return;
    present = grown(present, groupCount);
    cells = grown(cells, present.length * width);
  };
  const add: Accumulator["add"] = (groups, groupCount, [column]) => {
    reserve(groupCount);
    const { words, validity } = flatten(column) as IntegerColumn;
    for (let row = 0; row < groups.length; row++) {
      if (validity !== null && validity[row] === 0) continue;
      const group = groups[row];
      for (let word = 0; word < width; word++) {
        const bits = words[row * width + word];
        cells[group * width + word] = present[group] === 1 ? combine(cells[group * width + word], bits) : bits;
      }
      present[group] = 1;
    }
  };
  const result = (groupCount: number): Column => {
    reserve(groupCount);
    return integerColumn(width, cells.subarray(0, groupCount * width), present.subarray(0, groupCount));
  };
  return { add, merge: add, state: (groupCount) => [result(groupCount)], result };
}

function bitwise(name: string, combine: Combine): AggregateFunction {
  return defineAggregate({
    name,
    arity: 1,
    resolve([input], site) {
      const type = input.kind === "null" ? INT : input;
      return isIntegral(type) ? { args: [type], returns: type } : wrongType(site, 0, "an integer");
    },
    accumulator: ({ type }) => folder(integerWidthOf(type), combine),
  });
}

export const BITWISE: readonly AggregateFunction[] = [
  bitwise("bit_and", (a, b) => a & b),
  bitwise("bit_or", (a, b) => a | b),
  bitwise("bit_xor", (a, b) => a ^ b),
];
