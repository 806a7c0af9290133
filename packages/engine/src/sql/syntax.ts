// Expressions as they were written: no name is resolved and no type known. Plain data.
import type { Span } from "../errors/sparquet-error.ts";
import type { DataType } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";

/** `Query` is what a subquery holds; `relation.ts` ties the knot. */
export type SyntaxOf<Query> = { readonly span?: Span } & (
  | { readonly kind: "value"; readonly value: Value; readonly type: DataType }
  | { readonly kind: "number"; readonly text: string }
  | { readonly kind: "typed"; readonly keyword: LiteralKeyword; readonly text: string }
  | { readonly kind: "interval"; readonly parts: readonly IntervalPart[] }
  | { readonly kind: "name"; readonly parts: readonly string[] }
  | { readonly kind: "star"; readonly qualifier: readonly string[]; readonly except: readonly (readonly string[])[] }
  | { readonly kind: "field"; readonly base: SyntaxOf<Query>; readonly name: string }
  | { readonly kind: "cast"; readonly operand: SyntaxOf<Query>; readonly type: DataType; readonly orNull?: boolean }
  | { readonly kind: "alias"; readonly operand: SyntaxOf<Query>; readonly names: readonly string[] }
  | { readonly kind: "lambda"; readonly parameters: readonly string[]; readonly body: SyntaxOf<Query> }
  | { readonly kind: "named_argument"; readonly name: string; readonly operand: SyntaxOf<Query> }
  | { readonly kind: "parameter"; readonly name: string }
  | { readonly kind: "scalar_subquery" | "exists"; readonly query: Query }
  | { readonly kind: "in_subquery"; readonly operand: SyntaxOf<Query>; readonly query: Query }
  | {
      /** Operators and predicates too, under their SQL spelling. `and` and `or` take any number of arguments. */
      readonly kind: "call";
      readonly name: string;
      readonly args: readonly SyntaxOf<Query>[];
      readonly distinct?: boolean;
      readonly ignoreNulls?: boolean;
      readonly filter?: SyntaxOf<Query>;
      readonly withinGroup?: readonly OrderingOf<SyntaxOf<Query>>[];
      readonly over?: WindowOf<SyntaxOf<Query>>;
    }
);

export const LITERAL_KEYWORDS = ["date", "timestamp", "timestamp_ntz", "timestamp_ltz", "interval", "x"] as const;
type LiteralKeyword = (typeof LITERAL_KEYWORDS)[number];

export interface IntervalPart {
  /** With its sign. */
  readonly value: string;
  readonly unit: string;
  readonly toUnit?: string;
}

export interface OrderingOf<Operand> {
  readonly operand: Operand;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export type FrameBoundOf<Operand> =
  | { readonly kind: "current_row" }
  /** Unbounded without an offset. */
  | { readonly kind: "preceding" | "following"; readonly offset?: Operand };

export interface WindowOf<Operand> {
  /** A window of the `WINDOW` clause, in place of the rest. */
  readonly name?: string;
  readonly partitionBy: readonly Operand[];
  readonly orderBy: readonly OrderingOf<Operand>[];
  readonly frame?: {
    readonly unit: "rows" | "range";
    readonly from: FrameBoundOf<Operand>;
    readonly to: FrameBoundOf<Operand>;
  };
}
