// Reads queries that end in a semicolon, from a person or from a pipe.
import { readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { aside } from "../print.ts";

const HISTORY_FILE = join(homedir(), ".sparquet_history");
const HISTORY_LINES = 1000;
/** Quoted text and comments, closed or not, and the semicolons outside them. */
const PARTS = /'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|`[^`]*`?|--[^\n]*|\/\*.*?(?:\*\/|$)|;/gs;

/** The finished statements, and last the text after them. */
function statementsOf(text: string): string[] {
  const ends = [...text.matchAll(PARTS)].filter(([part]) => part === ";").map(({ index }) => index);
  return [...ends, text.length].map((end, at) => text.slice((ends[at - 1] ?? -1) + 1, end));
}

function isBlank(text: string): boolean {
  return text.replace(/--.*/g, "").trim() === "";
}

export async function prompt(answer: (query: string, signal: AbortSignal) => Promise<void>): Promise<void> {
  const isPerson = process.stdin.isTTY === true;
  const saved = isPerson ? await readFile(HISTORY_FILE, "utf8").catch(() => "") : "";
  let history = saved.split("\n").filter(Boolean).reverse();
  const output = isPerson ? process.stderr : undefined;
  const lines = createInterface({ input: process.stdin, output, history, historySize: HISTORY_LINES });
  let pending = "";
  let running: AbortController | undefined;
  let isOpen = true;
  const ask = (): void => {
    lines.setPrompt(isBlank(pending) ? "sql> " : "  -> ");
    if (isPerson && isOpen) lines.prompt();
  };
  const run = async (query: string): Promise<void> => {
    if (isBlank(query)) return;
    running = new AbortController();
    // A script stops at its first failure, where a person tries again.
    await answer(query.trim(), running.signal).catch((error) =>
      isPerson ? aside(error.message) : Promise.reject(error),
    );
    running = undefined;
  };
  lines.on("history", (latest) => (history = latest));
  lines.on("close", () => (isOpen = false));
  lines.on("SIGINT", () => {
    if (running) return running.abort();
    pending = "";
    lines.write(null, { ctrl: true, name: "e" });
    lines.write(null, { ctrl: true, name: "u" });
    ask();
  });

  if (isPerson) aside("End a query with a semicolon. Ctrl-C cancels one, and Ctrl-D leaves.");
  ask();
  for await (const line of lines) {
    if (isBlank(pending) && /^\s*(?:exit|quit)\s*;?\s*$/i.test(line)) break;
    const statements = statementsOf(`${pending}${line}\n`);
    pending = statements.pop() as string;
    for (const statement of statements) await run(statement);
    ask();
  }
  lines.close();
  if (!isPerson) return run(pending);
  await writeFile(HISTORY_FILE, `${history.toReversed().join("\n")}\n`, { mode: 0o600 }).catch(({ message }) =>
    aside(`warning: The history is not saved. ${message}`),
  );
}
