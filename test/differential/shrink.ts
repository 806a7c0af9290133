import { type Tree, type Trial, textOf } from "./generate.ts";
import { COLUMN_KINDS } from "./values.ts";

/** Takes the first smaller trial that still differs, again and again. */
export async function shrink(trial: Trial, differs: (smaller: Trial) => Promise<boolean>): Promise<Trial> {
  for (const smaller of smallerTrials(trial)) if (await differs(smaller)) return shrink(smaller, differs);
  return trial;
}

function* smallerTrials(trial: Trial): Iterable<Trial> {
  const { tree } = trial;
  const isQuery = tree.kind === "query";
  for (const inner of descendants(tree)) {
    if (inner.parts.length > 1 && inner.kind in COLUMN_KINDS && inner.prefix === "") yield { ...trial, tree: inner };
  }
  for (const table of textOf(tree).includes("$u") ? (["t", "u"] as const) : (["t"] as const)) {
    const rows = trial[table];
    if (rows.length === 1) continue;
    const halves = [rows.slice(0, rows.length >> 1), rows.slice(rows.length >> 1)];
    const allButOne = isQuery && rows.length > 2 ? rows.map((_, at) => rows.toSpliced(at, 1)) : [];
    for (const fewer of [...halves, ...allButOne]) yield { ...trial, [table]: fewer };
  }
  for (const simpler of simplerTrees(tree)) yield { ...trial, tree: simpler };
}

function descendants({ parts }: Tree): Tree[] {
  return parts.flatMap((part) => (typeof part === "string" ? [] : [part, ...descendants(part)]));
}

function* simplerTrees(tree: Tree): Iterable<Tree> {
  for (const [at, part] of tree.parts.entries()) {
    if (typeof part === "string" || part.parts.length === 1) continue;
    const plain =
      { aggregate: "count(*)", window: "0" }[part.kind] ?? (part.kind in COLUMN_KINDS && `${part.prefix}${part.kind}0`);
    const replacements = [
      ...(plain ? [{ ...part, parts: [plain] }] : []),
      ...descendants(part).filter(({ kind }) => kind === part.kind),
      ...simplerTrees(part),
    ];
    for (const replacement of replacements) yield { ...tree, parts: tree.parts.with(at, replacement) };
  }
}
