// Writes the statements that evaluate expressions for row `i`.
import { layoutOf } from "../columns/column.ts";
import { ByteBuffer, encodeText, newSlice, type Slice, sliceText } from "../columns/slice.ts";
import { columnOf, valueReader } from "../columns/values.ts";
import { isSparquetError, type Span } from "../errors/sparquet-error.ts";
import { type Code, joinCode, js, newVariable } from "../expressions/code.ts";
import type { Call, Case, ColumnRef, Expr, InSet, Lambda, Literal, ShortCircuit } from "../expressions/expr.ts";
import type { Implementation, OverColumns } from "../expressions/implementation.ts";
import type { DataType } from "../types/data-type.ts";
import type { Value } from "../types/value.ts";
import { definitionOf, expressionNumbering } from "./analysis.ts";
import { type Form, loadFrom } from "./column-access.ts";
import { membershipTest } from "./membership.ts";

/** A computed value. Null is a flag of its own, so that V8 can keep numbers unboxed. */
interface Operand {
  readonly value: Code;
  readonly isNull: Code;
}

const NEVER = js`false`;
const LIST = js`, `;

function isSparkFailure(error: unknown): boolean {
  return isSparquetError(error) && error.errorClass !== "NOT_SUPPORTED";
}

export class RowWriter {
  /** Statements for before the loop. */
  readonly setUp: Code[] = [];
  /** The ids of the columns that the code expects in `columns`. */
  readonly columnIds: number[] = [];
  /** When the code throws, `site` is the position here of the call that did. */
  readonly spans: (Span | undefined)[] = [undefined];
  private statements: Code[] = [];
  /** What the blocks around the current statement have already computed. */
  private readonly computed = new Map<string, Operand>();
  private readonly computedKeys: string[] = [];
  private readonly numberOf = expressionNumbering();
  private readonly variables = new Map<number, Code>();

  constructor(private readonly implementationOf: (call: Call) => Implementation) {}

  write(statement: Code): void {
    this.statements.push(statement);
  }

  /** Gives the statements that `body` writes. What they compute is not reused after them, since they may not run. */
  block(body: () => void): Code {
    const outer = this.statements;
    const computedBefore = this.computedKeys.length;
    this.statements = [];
    body();
    const inner = this.statements;
    this.statements = outer;
    for (const key of this.computedKeys.splice(computedBefore)) this.computed.delete(key);
    return js`${inner}`;
  }

  evaluate(expr: Expr, wanted: Form): Operand {
    const form = layoutOf(expr.type) === "bytes" ? wanted : "values";
    if (expr.kind === "literal") return literalOperand(expr, form);
    const key = `${form}${this.numberOf(expr)}`;
    let operand = this.computed.get(key);
    if (!operand) {
      operand = this.compute(expr, form);
      this.computed.set(key, operand);
      this.computedKeys.push(key);
    }
    return operand;
  }

  private compute(expr: Exclude<Expr, Literal>, form: Form): Operand {
    switch (expr.kind) {
      case "column":
        return this.column(expr, form);
      case "variable": {
        const value = this.variables.get(expr.id) as Code;
        return this.convert({ value, isNull: js`(${value} === null)` }, expr.type, "values", form);
      }
      case "and":
      case "or":
        return this.connective(expr);
      case "coalesce":
        return this.coalesce(expr, form);
      case "case":
        return this.choice(expr, form);
      case "in":
        return this.membership(expr);
      case "call":
        return definitionOf(expr).catchesFailures ? this.attempt(expr, form) : this.call(expr, form);
      case "lambda":
      case "deferred":
        throw new Error(`A ${expr.kind} expression has no value of its own.`);
    }
  }

  private column({ id, type }: ColumnRef, form: Form): Operand {
    if (!this.columnIds.includes(id)) this.columnIds.push(id);
    const column = js`columns[${this.columnIds.indexOf(id)}]`;
    const [validity, value, isNull] = [newVariable("validity"), newVariable(), newVariable("isNull")];
    const load = loadFrom(column, type, form);
    this.setUp.push(load.setUp, js`const ${validity} = ${column}.validity;`);
    this.write(js`const ${isNull} = ${validity} !== null && ${validity}[i] === 0;`);
    // What lies under a null is arbitrary, and could send a 64-bit load down its slow path.
    this.write(js`const ${value} = ${isNull} ? ${placeholderOf(type)} : ${load.value};`);
    return { value, isNull };
  }

  /** Declares a result that starts as null, and writes a block that `leave` breaks out of. */
  private result(type: DataType, body: (set: (from: Operand) => Code, leave: Code, result: Operand) => void): Operand {
    const [value, isNull, label] = [newVariable(), newVariable("isNull"), newVariable("done")];
    const set = (from: Operand): Code => js`${value} = ${from.value}; ${isNull} = ${from.isNull};`;
    const statements = this.block(() => body(set, js`break ${label};`, { value, isNull }));
    this.write(js`let ${value} = ${placeholderOf(type)}, ${isNull} = true; ${label}: { ${statements} }\n`);
    return { value, isNull };
  }

  private connective({ kind, type, args }: ShortCircuit): Operand {
    const decisive = kind === "or";
    return this.result(type, (set, leave, result) => {
      this.write(set({ value: js`${!decisive}`, isNull: NEVER }));
      for (const arg of args) {
        const { value, isNull } = this.evaluate(arg, "values");
        const decide = set({ value: js`${decisive}`, isNull: NEVER });
        this.write(
          js`if (${isNull}) ${result.isNull} = true; else if (${value} === ${decisive}) { ${decide} ${leave} }`,
        );
      }
    });
  }

  private coalesce({ type, args }: ShortCircuit, form: Form): Operand {
    return this.result(type, (set, leave) => {
      for (const arg of args) {
        const operand = this.evaluate(arg, form);
        this.write(js`if (!${operand.isNull}) { ${set(operand)} ${leave} }`);
      }
    });
  }

  private choice({ type, branches, otherwise }: Case, form: Form): Operand {
    return this.result(type, (set, leave) => {
      for (const { when, result } of branches) {
        const { value, isNull } = this.evaluate(when, "values");
        const taken = this.block(() => this.write(set(this.evaluate(result, form))));
        this.write(js`if (!${isNull} && ${value}) { ${taken} ${leave} }`);
      }
      this.write(set(this.evaluate(otherwise, form)));
    });
  }

  private membership({ type, operand, values }: InSet): Operand {
    const { value, isNull } = this.evaluate(operand, "slices");
    const present = values.filter((item) => item !== null);
    return this.result(type, (_, leave, result) => {
      this.write(js`if (${isNull}) ${leave}
        ${result.value} = ${membershipTest(operand.type, present, value)};
        ${result.isNull} = ${present.length < values.length} && !${result.value};`);
    });
  }

  private attempt({ type, args }: Call, form: Form): Operand {
    return this.result(type, (set) => {
      const tried = this.block(() => this.write(set(this.evaluate(args[0], form))));
      this.write(js`try { ${tried} } catch (error) { if (!${isSparkFailure}(error)) throw error; }`);
    });
  }

  private call(call: Call, wanted: Form): Operand {
    const implementation = this.implementationOf(call);
    const form: Form = "emit" in implementation || "slices" in implementation ? "slices" : "values";
    const propagatesNull = definitionOf(call).nulls !== "accept";
    const isBackwards = definitionOf(call).evaluatesBackwards?.(call);
    const inOrder = isBackwards ? call.args.toReversed() : call.args;
    // The first argument is always evaluated, so it goes where later expressions can reuse it.
    const certain = definitionOf(call).evaluatesAll ? inOrder : inOrder.slice(0, 1);
    for (const arg of certain) if (arg.kind !== "lambda") this.evaluate(arg, form);
    const operand = this.result(call.type, (_, leave, result) => {
      const args = inOrder.map((arg) => {
        if (arg.kind === "lambda") return this.lambda(arg);
        const { value, isNull } = this.evaluate(arg, form);
        if (isNull === NEVER) return value;
        if (!propagatesNull) return this.constant(js`${isNull} ? null : ${value}`);
        this.write(js`if (${isNull}) ${leave}`);
        return value;
      });
      if (isBackwards) args.reverse();
      if (call.span) this.write(js`site = ${this.spans.push(call.span) - 1};`);
      const returned = this.constant(this.invocation(call, implementation, args));
      const mayBeNull = !("emit" in implementation) || implementation.mayReturnNull || !propagatesNull;
      if (mayBeNull) this.write(js`if (${returned} === null) ${leave}`);
      this.write(js`${result.value} = ${returned}; ${result.isNull} = false;`);
    });
    return this.convert(operand, call.type, form, wanted);
  }

  private invocation(call: Call, implementation: Implementation, args: readonly Code[]): Code {
    if ("emit" in implementation) {
      return implementation.emit(args, () => {
        const temporary = newVariable("temporary");
        this.write(js`let ${temporary};`);
        return temporary;
      });
    }
    const run =
      "slices" in implementation
        ? implementation.slices
        : (implementation.values ?? oneRowAtATime(call, implementation as OverColumns));
    return js`${run}(${joinCode(args, LIST)})`;
  }

  private lambda({ parameters, body }: Lambda): Code {
    const names = parameters.map(({ id }) => this.variables.set(id, newVariable("parameter")).get(id) as Code);
    const statements = this.block(() => {
      const { value, isNull } = this.evaluate(body, "values");
      this.write(js`return ${isNull} ? null : ${value};`);
    });
    return this.constant(js`(${joinCode(names, LIST)}) => { ${statements} }`);
  }

  private constant(value: Code): Code {
    const name = newVariable();
    this.write(js`const ${name} = ${value};`);
    return name;
  }

  private convert(operand: Operand, type: DataType, from: Form, to: Form): Operand {
    if (from === to || layoutOf(type) !== "bytes") return operand;
    const converter = to === "slices" ? sliceMaker() : type.kind === "string" ? sliceText : copyOfSlice;
    return { ...operand, value: this.constant(js`${operand.isNull} ? null : ${converter}(${operand.value})`) };
  }
}

function literalOperand({ type, value }: Literal, form: Form): Operand {
  if (value === null) return { value: placeholderOf(type), isNull: js`true` };
  if (form === "slices") {
    return {
      value: js`${newSlice(typeof value === "string" ? encodeText(value) : (value as Uint8Array))}`,
      isNull: NEVER,
    };
  }
  // A list would be taken for a list of statements.
  return { value: Array.isArray(value) ? js`${{ value }}.value` : js`${value}`, isNull: NEVER };
}

/** Of the kind that the variable will hold, so that it has one representation. */
function placeholderOf(type: DataType): Code {
  if (type.kind === "boolean") return js`false`;
  const layout = layoutOf(type);
  return layout === "integer" || layout === "float" ? js`${0}` : js`null`;
}

function sliceMaker(): (value: string | Uint8Array) => Slice {
  const buffer = new ByteBuffer();
  return (value) => {
    if (typeof value === "string") buffer.clear().appendText(value);
    else buffer.clear().append(value);
    return buffer;
  };
}

function copyOfSlice({ bytes, start, end }: Slice): Uint8Array {
  return new Uint8Array(bytes.subarray(start, end));
}

function oneRowAtATime({ args, type }: Call, { columns }: OverColumns): (...values: Value[]) => Value {
  return (...values) =>
    valueReader(
      type,
      columns(
        values.map((value, index) => columnOf(args[index].type, [value])),
        1,
      ),
    )(0);
}
