// Expressions as SQL for the cluster: the user's own text as it was written, and what steps and rules made around it.
import {
  literal,
  literalSql,
  quoteName,
  quotePath,
  type Relation,
  type RelationOf,
  type Settings,
  type Span,
  type Syntax,
  tableLeavesOf,
  typeSql,
} from "@sparquet/engine";

/** The name to write in place of a table's, where it is not the one that the cluster knows. */
export type Renamer = (table: RelationOf<"table">) => Promise<string | undefined>;

const INFIX = /^(?:and|or|[-+*/<>=!]+)$/;

export class SqlWriter {
  constructor(
    private readonly settings: Settings,
    private readonly rename: Renamer,
  ) {}

  /** The text that `node` was parsed from. */
  async written(node: Syntax | Relation, { text, start, end }: Span): Promise<string> {
    const tables = tableLeavesOf(node).flatMap((leaf) =>
      leaf.kind === "table" && leaf.span ? { leaf, ...leaf.span } : [],
    );
    let [sql, from] = ["", start];
    for (const table of tables.sort((a, b) => a.start - b.start)) {
      const name = await this.rename(table.leaf);
      if (name === undefined) continue;
      sql += `${text.slice(from, table.start)} ${name} `;
      from = table.end;
    }
    return sql + text.slice(from, end);
  }

  /** A whole expression, with its alias. */
  async expression(node: Syntax): Promise<string> {
    // The span of a column's name, which a cast step shares, covers no SQL: it needs no backquotes there.
    if (node.kind === "name") return quotePath(node.parts);
    if (node.kind === "star" && node.except.length === 0) return [...node.qualifier.map(quoteName), "*"].join(".");
    if (node.span && !(node.kind === "cast" && node.operand.span === node.span)) return this.written(node, node.span);
    switch (node.kind) {
      case "value":
        return literalSql(literal(node.value, node.type), this.settings);
      case "number":
        return node.text;
      case "cast":
        return `CAST(${await this.operand(node.operand)} AS ${typeSql(node.type)})`;
      case "alias":
        return `${await this.operand(node.operand)} AS ${quoteName(node.names[0])}`;
      case "call": {
        const call = await this.call(node.name, node.args);
        return node.filter ? `${call} FILTER (WHERE ${await this.operand(node.filter)})` : call;
      }
      default:
        throw new Error(`No step makes an expression of the kind ${node.kind}.`);
    }
  }

  /** An expression that can stand inside another. */
  async operand(node: Syntax): Promise<string> {
    if (node.kind === "alias") return this.operand(node.operand);
    const sql = await this.expression(node);
    return node.kind === "star" ? sql : `(${sql})`;
  }

  private async call(name: string, nodes: readonly Syntax[]): Promise<string> {
    const args = await Promise.all(
      nodes.map((node) => (name === "struct" ? this.expression(node) : this.operand(node))),
    );
    if (INFIX.test(name)) return args.join(` ${name} `);
    if (name === "not") return `NOT ${args[0]}`;
    if (name === "in") return `${args[0]} IN (${args.slice(1).join(", ")})`;
    if (name === "when" && args.length === 2) return `CASE WHEN ${args[0]} THEN ${args[1]} END`;
    return `${name}(${args.join(", ")})`;
  }
}
