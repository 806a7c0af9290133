// The one place where JavaScript is generated and compiled.

/** A piece of generated JavaScript. Only `js` templates make one, so no runtime text can become source. */
export class Code {
  constructor(
    readonly source: readonly string[],
    readonly parts: readonly unknown[],
  ) {}
}

class Variable {
  constructor(readonly label: string) {}
}

/**
 * A `Code` part is spliced in, and a list of them as consecutive statements. A number, a boolean or null is written
 * as a literal. Anything else, text above all, reaches the code as a bound value.
 */
export function js(source: TemplateStringsArray, ...parts: unknown[]): Code {
  return new Code(source, parts);
}

export function joinCode(pieces: readonly Code[], separator: Code): Code {
  return js`${pieces.map((piece, index) => (index === 0 ? piece : js`${separator}${piece}`))}`;
}

/** A name that no other variable has. The label only helps whoever reads a profile. */
export function newVariable(label = "v"): Code {
  return js`${new Variable(label)}`;
}

/**
 * Runs `body` for each `i` in `from..to`, `copies` times a turn: after each turn V8 loads every array's type, length
 * and address again. The body leaves by `break row`. `scripts/unroll.mjs` does the same for the loops that we write.
 */
export function rowLoop(from: Code, to: Code, body: Code, copies: number): Code {
  const rows = Array.from({ length: copies }, () => js`row: { ${body} }`);
  return js`for (let i = ${from}; i < ${to}; i++) { ${joinCode(rows, js` if (++i >= ${to}) break; `)} }`;
}

const MAX_CACHED_SHAPES = 500;
// Equal source shares V8's type feedback and optimized code, which saves each repeat its warm-up.
const factories = new Map<string, (bound: unknown[]) => unknown>();

/** Runs the statements, which end by returning what is wanted: usually a function. */
export function instantiate<T>(statements: Code): T {
  const names = new Map<unknown, string>();
  const bound: unknown[] = [];
  const text: string[] = [];

  const nameOf = (part: unknown): string => {
    const name =
      names.get(part) ?? (part instanceof Variable ? `${part.label}_${names.size}` : `$${bound.push(part) - 1}`);
    names.set(part, name);
    return name;
  };
  const write = (part: unknown): void => {
    if (part instanceof Code) {
      part.source.forEach((source, index) => {
        text.push(source);
        if (index < part.parts.length) write(part.parts[index]);
      });
    } else if (Array.isArray(part) && part.every((item) => item instanceof Code)) {
      part.forEach(write);
    } else if (typeof part === "number") {
      text.push(Object.is(part, -0) ? "(-0)" : `(${part})`);
    } else {
      text.push(typeof part === "boolean" || part === null ? String(part) : nameOf(part));
    }
  };
  write(statements);

  const source = `"use strict";${bound.map((_, index) => `const $${index}=bound[${index}];`).join("")}\n${text.join("")}`;
  let factory = factories.get(source);
  if (!factory) {
    if (factories.size === MAX_CACHED_SHAPES) factories.clear();
    factory = new Function("bound", source) as (bound: unknown[]) => unknown;
    factories.set(source, factory);
  }
  return factory(bound) as T;
}
