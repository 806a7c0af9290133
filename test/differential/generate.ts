import type { Conf, Question } from "../conformance/support/sql-answers.ts";
import { CHOICES, GENERIC, TEMPLATES } from "./grammar.ts";
import { COLUMN_KINDS, CONSTANTS } from "./values.ts";

/** SQL text, with the expressions in it kept apart so that it can be shrunk. */
export interface Tree {
  readonly kind: string;
  /** Of the column names that it reads. */
  readonly prefix: string;
  readonly parts: readonly (string | Tree)[];
}

/** Rows of SQL literals, by column name. */
export type Rows = readonly Readonly<Record<string, string>>[];

export interface World {
  readonly conf: Conf;
  readonly t: Rows;
  readonly u: Rows;
}

export interface Trial extends World {
  readonly tree: Tree;
}

const ZONES = ["UTC", "UTC", "America/New_York", "America/Sao_Paulo", "Asia/Kolkata"];
const COLUMNS_PER_KIND = 3;
const INEXACT = /\b(exp|ln|log\w*|pow\w*|sin|cos|a?tanh?|cbrt|expm1|sum|avg|mean|stddev\w*|var\w+)\(/;

export class Generator {
  private readonly turns = new Map<string, number>();

  /** `looseness` is the share of holes that get an argument of any type, to try implicit casts and type errors. */
  constructor(
    private state: number,
    private readonly looseness = 0,
  ) {}

  world(rowCount: number, edgeShare: number): World {
    const conf = {
      "spark.sql.ansi.enabled": String(this.chance(0.65)),
      "spark.sql.session.timeZone": this.pick(ZONES),
    };
    return { conf, t: this.rows("", rowCount, edgeShare), u: this.rows("u_", rowCount - 1, edgeShare) };
  }

  tree(wanted: string, depth: number, prefix = ""): Tree {
    const kind = this.settle(wanted);
    const isValue = kind in COLUMN_KINDS;
    if (isValue && (depth <= 0 || !TEMPLATES[kind])) return { kind, prefix, parts: [this.leaf(kind, prefix)] };
    const isGeneric = isValue && this.chance(0.08);
    const shared = isGeneric ? kind : this.settle("sortable");
    const template = this.pick(isGeneric ? GENERIC : TEMPLATES[kind]).replace(
      /\((\w+(?:\|\w+)+)\)(?=\()/g,
      (_, names) => this.inTurn(names),
    );
    const parts = template.split(/\{([\w.]+)\}/).map((part, at) => {
      if (at % 2 === 0) return part;
      const isArgument = !(part in CONSTANTS) || /^['\d]/.test(CONSTANTS[part][0]);
      if (this.looseness > 0 && kind !== "query" && isArgument && this.chance(this.looseness)) {
        return this.chance(0.15) ? "NULL" : this.tree("any", 0, prefix);
      }
      if (part in CONSTANTS) return this.pick(CONSTANTS[part]);
      const hole = part.replace("u.", "");
      const inner = isValue || kind === "outermost" ? depth - 1 : depth;
      return this.tree(hole === "T" ? shared : hole, this.chance(0.5) ? 0 : inner, hole === part ? prefix : "u_");
    });
    return { kind, prefix, parts };
  }

  private rows(prefix: string, count: number, edgeShare: number): Rows {
    return Array.from({ length: count }, (_, id) => {
      const row: Record<string, string> = {
        id: `${id}`,
        k: `int(${this.pick(["1", "1", "2", "3", "5", "NULL"])})`,
        g: `string(${this.pick(["'a'", "'a'", "'b'", "''", "NULL"])})`,
      };
      for (const [kind, { type }] of Object.entries(COLUMN_KINDS)) {
        for (let column = 0; column < COLUMNS_PER_KIND; column++) {
          const value = this.chance(0.15) ? "NULL" : this.value(kind, edgeShare * column);
          row[`${kind}${column}`] = `CAST(${value} AS ${type})`;
        }
      }
      return Object.fromEntries(Object.entries(row).map(([name, value]) => [prefix + name, value]));
    });
  }

  private leaf(kind: string, prefix: string): string {
    if (this.chance(0.88)) return `${prefix}${kind}${Math.floor(this.next() * COLUMNS_PER_KIND)}`;
    const value = this.value(kind, 0.3);
    const { type } = COLUMN_KINDS[kind];
    return type.includes("<") ? `CAST(${value} AS ${type})` : `(${value})`;
  }

  private value(kind: string, edgeShare: number): string {
    return this.pick(COLUMN_KINDS[kind][this.chance(edgeShare) ? "edges" : "usual"]);
  }

  /** Takes the names of a choice one after another, so that a run meets them all. */
  private inTurn(choice: string): string {
    const names = choice.split("|");
    const turn = this.turns.get(choice) ?? Math.floor(this.next() * names.length);
    this.turns.set(choice, turn + 1);
    return names[turn % names.length];
  }

  private settle(kind: string): string {
    return kind in CHOICES ? this.settle(this.pick(CHOICES[kind])) : kind;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.next() * items.length)];
  }

  private chance(share: number): boolean {
    return this.next() < share;
  }

  /** A Weyl sequence through MurmurHash3's finalizer. */
  private next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}

export function textOf({ parts }: Tree): string {
  return parts.map((part) => (typeof part === "string" ? part : textOf(part))).join("");
}

/** One query, or one that selects all the expressions beside the row's number. */
export function questionOf(trees: readonly Tree[], world: World): Question {
  const items = trees.map((tree, at) => `${textOf(tree)} AS r${at}`);
  const text = trees[0].kind === "query" ? textOf(trees[0]) : `SELECT id, ${items.join(", ")} FROM $t`;
  const words = new Set(text.match(/\w+/g));
  const sql = text.replace(/\$([tu])\b/g, (_, name: "t" | "u") => {
    const columns = Object.keys(world[name][0]).filter((column, at) => at === 0 || words.has(column));
    const rows = world[name].map((row) => `(${columns.map((column) => row[column]).join(", ")})`);
    return `VALUES ${rows.join(", ")} AS ${name}(${columns.join(", ")})`;
  });
  return { sql, conf: world.conf, approx: INEXACT.test(text) };
}
