import { type Span, SparquetError } from "../errors/sparquet-error.ts";
import { type Token, tokenize } from "./lexer.ts";

/** Far above real SQL. Node's default stack, of which a host may have used some, bears fewer than 500 nested calls. */
const MAX_NESTING = 400;

/** A position in the tokens of one SQL text. */
export class Cursor {
  position = 0;
  private depth = 0;
  private readonly tokens: Token[];

  constructor(
    private readonly text: string,
    private readonly origin?: string,
  ) {
    this.tokens = tokenize(text, origin);
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    if (this.peek().kind === "end") this.unexpected();
    return this.tokens[this.position++];
  }

  /** Whether these keywords or symbols come next, in this order. */
  at(...keys: string[]): boolean {
    return keys.every((key, ahead) => this.peek(ahead).key === key);
  }

  accept(...keys: string[]): boolean {
    if (!this.at(...keys)) return false;
    this.position += keys.length;
    return true;
  }

  acceptAny<Key extends string>(...keys: Key[]): Key | undefined {
    return keys.find((key) => this.accept(key));
  }

  expect(...keys: string[]): void {
    for (const key of keys) if (!this.accept(key)) this.unexpected(key);
  }

  /** Takes one `>`, which in `array<array<int>>` is part of a longer token. */
  expectClosingAngle(): void {
    const token = this.peek();
    if (token.key.length < 2 || token.key[0] !== ">") this.expect(">");
    else this.tokens[this.position] = { ...token, key: token.key.slice(1), value: token.value.slice(1) };
  }

  atName(ahead = 0): boolean {
    const { kind } = this.peek(ahead);
    return kind === "word" || kind === "quoted";
  }

  name(): string {
    if (!this.atName()) this.unexpected("a name");
    const { kind, value } = this.peek();
    if (kind === "word" && !/^\w+$/.test(value)) this.invalidName(value);
    return this.next().value;
  }

  /** A name where no operator may follow, so that a hyphen can only be a mistake. */
  declaredName(): string {
    const name = this.name();
    if (this.at("-") && this.atName(1)) this.invalidName(`${name}-${this.peek(1).value}`);
    return name;
  }

  /** Adjacent strings are one. */
  string(): string {
    if (this.peek().kind !== "string") this.unexpected("a string");
    let value = "";
    while (this.peek().kind === "string") value += this.next().value;
    return value;
  }

  integer(): number {
    if (this.peek().kind !== "number" || !/^\d+$/.test(this.peek().value)) this.unexpected("a whole number");
    return Number(this.next().value);
  }

  list<Item>(item: () => Item, separator = ","): Item[] {
    const items = [item()];
    while (this.accept(separator)) items.push(item());
    return items;
  }

  parenthesized<Inner>(inner: () => Inner): Inner {
    this.expect("(");
    const result = this.nested(inner);
    this.expect(")");
    return result;
  }

  nested<Inner>(inner: () => Inner): Inner {
    if (++this.depth > MAX_NESTING) {
      this.reject("FAILED_TO_PARSE_TOO_COMPLEX", `The SQL is nested too deeply: more than ${MAX_NESTING} levels.`);
    }
    const result = inner();
    this.depth--;
    return result;
  }

  /** Runs a rule that must use up the text. */
  whole<Result>(rule: (cursor: Cursor) => Result): Result {
    const result = rule(this);
    if (this.peek().kind !== "end") this.unexpected();
    return result;
  }

  /** From a token to the last one taken. */
  spanFrom({ start }: { readonly start: number }): Span {
    return { text: this.text, start, end: this.tokens[Math.max(0, this.position - 1)].end, origin: this.origin };
  }

  unexpected(wanted?: string): never {
    const { kind, start, end } = this.peek();
    const where = kind === "end" ? "the end of the text" : `'${this.text.slice(start, end)}'`;
    return this.reject("PARSE_SYNTAX_ERROR", `Syntax error at ${where}${wanted ? `: expected ${wanted}` : ""}.`);
  }

  reject(errorClass: string, message: string, hint?: string, token: Token = this.peek()): never {
    const span = { text: this.text, start: token.start, end: token.end, origin: this.origin };
    throw new SparquetError({ errorClass, message, hint, span });
  }

  private invalidName(name: string): never {
    return this.reject("INVALID_IDENTIFIER", `The name ${name} needs backquotes.`, `Write \`${name}\`.`);
  }
}
