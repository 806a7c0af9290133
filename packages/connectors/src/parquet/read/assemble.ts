// From leaves' levels and values to columns with nulls, lists and structs.
import {
  type Column,
  listColumn,
  maskColumn,
  repeater,
  scratch,
  structColumn,
  take,
  takeInt32,
  type Validity,
} from "@sparquet/engine";
import { corrupt } from "../constants.ts";
import type { LeafRun } from "./leaf-reader.ts";
import type { LeafRead, Shape } from "./projection.ts";

/** Makes a column of `length` rows from the runs of all the projection's leaves. */
type Assembler = (runs: readonly LeafRun[], length: number) => Column;

/** An entry starts a row of a column when it repeats no deeper than `depth` and is defined from `existsAt` on. */
interface Nesting {
  readonly depth: number;
  readonly existsAt: number;
}

export function assemblerOf(
  shape: Shape,
  leaves: readonly LeafRead[],
  nesting: Nesting = { depth: 0, existsAt: 0 },
): Assembler {
  if (shape.kind === "missing") {
    const nulls = repeater(shape.type, null);
    return (_, length) => nulls(length);
  }
  const { leaf, definedAt } = shape;
  const definitionsOf = (run: LeafRun): Int32Array =>
    run.definitions ?? scratch.int32(run.length).fill(leaves[leaf].node.definedAt);
  const validityOf = (run: LeafRun, length: number): Validity => {
    if (!run.definitions) return null;
    const levels = run.repetitions
      ? takeInt32(run.definitions, rowStarts(run.repetitions, run.definitions, nesting))
      : run.definitions;
    if (levels.length !== length) corrupt("the columns of a nested field disagree");
    return atLeast(levels, definedAt);
  };

  switch (shape.kind) {
    case "leaf": {
      const nulls = repeater(leaves[leaf].type, null);
      return (runs, length) => {
        const { values } = runs[leaf];
        if (!values) return nulls(length);
        if (values.length === length) return values;
        const validity = validityOf(runs[leaf], length) ?? corrupt("the columns of a nested field disagree");
        return maskColumn(take(values, valuePositions(validity, values.length)), validity);
      };
    }
    case "struct": {
      const fields = shape.fields.map((field) => assemblerOf(field, leaves, nesting));
      const isRequired = definedAt === nesting.existsAt;
      return (runs, length) =>
        structColumn(
          length,
          fields.map((assemble) => assemble(runs, length)),
          isRequired ? null : validityOf(runs[leaf], length),
        );
    }
    case "list": {
      const elements = assemblerOf(shape.element, leaves, { depth: nesting.depth + 1, existsAt: definedAt + 1 });
      return (runs, length) => {
        const run = runs[leaf];
        const offsets = listOffsets(run.repetitions as Int32Array, definitionsOf(run), nesting, definedAt, length);
        return listColumn(
          elements(runs, offsets[length]),
          offsets.subarray(0, length),
          offsets.subarray(1),
          validityOf(run, length),
        );
      };
    }
  }
}

function rowStarts(repetitions: Int32Array, definitions: Int32Array, { depth, existsAt }: Nesting): Int32Array {
  const starts = scratch.int32(repetitions.length);
  let count = 0;
  for (let i = 0; i < repetitions.length; i++)
    if (repetitions[i] <= depth && definitions[i] >= existsAt) starts[count++] = i;
  return starts.subarray(0, count);
}

function listOffsets(
  repetitions: Int32Array,
  definitions: Int32Array,
  { depth, existsAt }: Nesting,
  definedAt: number,
  length: number,
): Int32Array {
  const offsets = scratch.int32(length + 1);
  let row = 0;
  let elements = 0;
  for (let i = 0; i < repetitions.length; i++) {
    if (repetitions[i] <= depth && definitions[i] >= existsAt) offsets[row++] = elements;
    if (repetitions[i] <= depth + 1 && definitions[i] > definedAt) elements++;
  }
  if (row !== length) corrupt("the columns of a nested field disagree");
  offsets[length] = elements;
  return offsets;
}

function atLeast(levels: Int32Array, level: number): Uint8Array {
  const flags = scratch.bytes(levels.length);
  for (let i = 0; i < levels.length; i++) flags[i] = (level - 1 - levels[i]) >>> 31;
  return flags;
}

/** For each row, its position among the values. A null row gets a neighbour's. */
function valuePositions(validity: Uint8Array, values: number): Int32Array {
  const positions = scratch.int32(validity.length);
  for (let i = 0, next = 0; i < validity.length; i++) {
    positions[i] = next & ((next - values) >> 31);
    next += validity[i];
  }
  return positions;
}
