// Each row is repeated for each set, with the keys that the set leaves out made null, and grouped once.
import { fail } from "../errors/sparquet-error.ts";
import { columnRef, type Expr, literal, newAttribute } from "../expressions/expr.ts";
import { fingerprint } from "../expressions/traverse.ts";
import type { ResolveContext } from "../functions/definition.ts";
import type { Aggregate, Plan } from "../plan/plan.ts";
import { resolveCall } from "../registry/resolve.ts";
import { arrayType, BOOLEAN, BYTE, field, INT, LONG } from "../types/data-type.ts";
import { toExact } from "../types/exact.ts";

const MAX_KEYS = 64;

export class GroupingSets {
  /** The number of the set that a group belongs to. Equal sets keep their own groups. */
  readonly setNumber = newAttribute(field("set", INT, false));
  private sets: readonly ReadonlySet<string>[] = [];
  private keys: readonly string[] = [];

  constructor(private readonly context: ResolveContext) {}

  define(sets: readonly (readonly Expr[])[]): void {
    this.sets = sets.map((set) => new Set(set.map(fingerprint)));
    this.keys = [...new Set(this.sets.flatMap((set) => [...set]))];
    if (this.keys.length > MAX_KEYS)
      fail("GROUPING_SIZE_LIMIT_EXCEEDED", `Grouping sets take at most ${MAX_KEYS} keys.`);
  }

  /** `grouping(key)` or `grouping_id(keys)`: a bit for each key, set when the group's set leaves it out. */
  indicator(name: string, args: readonly Expr[]): Expr {
    const asked = args.map(fingerprint);
    if (name === "grouping" && !(asked.length === 1 && this.keys.includes(asked[0]))) {
      fail("GROUPING_COLUMN_MISMATCH", "grouping takes one of the keys of GROUP BY.");
    }
    if (name !== "grouping" && asked.length > 0 && asked.join() !== this.keys.join()) {
      fail("GROUPING_ID_COLUMN_MISMATCH", "grouping_id takes all the keys of GROUP BY in order, or none.");
    }
    const keys = name === "grouping" ? asked : this.keys;
    const bits = this.sets.map((set) =>
      toExact(
        BigInt.asIntN(
          64,
          keys.reduce((sum, key) => sum * 2n + (set.has(key) ? 0n : 1n), 0n),
        ),
      ),
    );
    const table = literal(bits, arrayType(name === "grouping" ? BYTE : LONG, false));
    return resolveCall("[]", [table, columnRef(this.setNumber)], this.context);
  }

  expand({ input, keys, measures }: Aggregate): Plan {
    const numbers = this.sets.map((_, number) => number);
    const element = newAttribute(this.setNumber);
    const list = literal(numbers, arrayType(INT, false));
    const repeated: Plan = { kind: "explode", input, list, outer: false, element, position: newAttribute(element) };
    const masked = keys.map(({ attribute, expr }) => {
      const values = numbers.filter((number) => this.sets[number].has(fingerprint(expr)));
      const isKept: Expr = { kind: "in", type: BOOLEAN, operand: columnRef(element), values };
      return { attribute, expr: resolveCall("when", [isKept, expr], this.context) };
    });
    return {
      kind: "aggregate",
      input: repeated,
      keys: [...masked, { attribute: this.setNumber, expr: columnRef(element) }],
      measures,
    };
  }
}
