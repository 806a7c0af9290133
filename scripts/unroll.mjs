// Unrolls the small loops over columns when bundling, so that the source can say each once.
// V8 checks for interrupts after every turn of a loop, and then loads each array's type, length and address again.
// That is about half the time of such a loop.
import { readFile } from "node:fs/promises";
import { parse } from "acorn";
import { full, simple } from "acorn-walk";
import { transform } from "esbuild";
import MagicString from "magic-string";

const MOST_COPIES = 4;
// Longer code takes longer to optimize than it saves.
const MOST_NODES = 200;
const UNFIT = /Function|Class|^For|While|Await|Yield|New|Labeled|Template|Spread/;

export const unrollLoops = {
  name: "unroll-loops",
  setup(build) {
    build.onLoad({ filter: /packages.(engine|connectors|pipeline).src.*\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      if (!source.includes("for (let ")) return undefined;
      const { code } = await transform(source, { loader: "ts", target: "node20" });
      return { contents: unrolled(code), loader: "js" };
    });
  },
};

/** `for (…; test; step) body` becomes `for (…; test; step) { body; step; if (!test) break; body; … }`. */
export function unrolled(code) {
  const edited = new MagicString(code);
  const textOf = ({ start, end }) => code.slice(start, end);
  const program = parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const functions = program.body.map((node) => node.declaration ?? node).filter(({ params }) => params);
  const helpers = new Map(functions.map(({ id, body }) => [id.name, body]));
  simple(program, {
    ForStatement(loop) {
      const copies = copiesOf(loop, helpers);
      if (copies < 2) return;
      const { body, test, update } = loop;
      const between = ` ${textOf(update)}; if (!(${textOf(test)})) break; `;
      edited.overwrite(body.start, body.end, `{ ${Array(copies).fill(textOf(body)).join(between)} }`);
    },
  });
  return edited.toString();
}

/** Only a loop that indexes arrays gains, and only if V8 can inline all that it calls. None holds a closure. */
function copiesOf({ test, update, body }, helpers) {
  if (!test || !update) return 1;
  let indexes = false;
  full(body, (node) => {
    indexes ||= node.type === "MemberExpression" && node.computed;
  });
  return indexes ? Math.min(MOST_COPIES, Math.floor(MOST_NODES / sizeOf(body, helpers))) : 1;
}

/** In nodes, with those of the file's own functions that it calls. */
function sizeOf(code, helpers) {
  let size = 0;
  full(code, ({ type, callee }) => {
    size += UNFIT.test(type) ? Infinity : 1;
    if (type !== "CallExpression" || isBuiltIn(callee)) return;
    size += helpers.has(callee.name) ? sizeOf(helpers.get(callee.name), new Map()) : Infinity;
  });
  return size;
}

function isBuiltIn({ name, object, property }) {
  return name === "Number" || object?.name === "Math" || /^[gs]et(Int|Uint|Float)\d+$/.test(property?.name);
}
