// The unresolved plan that steps and rules lower to, as Spark Connect's relations.
import {
  aliasSyntax,
  formatterOf,
  type JoinKind,
  nameSyntax,
  type Ordering,
  quoteName,
  type Relation,
  type RelationOf,
  type Schema,
  type Settings,
  SqlParser,
  type Syntax,
  sameName,
  tableLeavesOf,
} from "@sparquet/engine";
import { type EncodedRelation, encodeRelation } from "./protocol.ts";
import { type Renamer, SqlWriter } from "./sql-text.ts";

/** What a translation needs of the session. */
export interface Catalog {
  readonly settings: Settings;
  readonly rename: Renamer;
  open(leaf: RelationOf<"table" | "read">): Promise<EncodedRelation>;
  /** The name of a view of the relation, which lasts for the run. */
  viewOf(relation: Relation): Promise<string>;
  schemaOf(relation: Relation): Promise<Schema>;
}

const JOIN_TYPES: Record<JoinKind, number> = { inner: 1, full: 2, left: 3, right: 4, anti: 5, semi: 6 };
const SET_TYPES = { intersect: 1, union: 2, except: 3 };
const GROUP_BY = 1;
const PIVOT = 4;
const HELPER = "__sparquet_helper_";

function numberOf(node: Syntax | undefined): number | undefined {
  return node?.kind === "number" ? Number(node.text) : undefined;
}

export class Translator {
  private readonly sql: SqlWriter;
  private readonly known = new Map<Relation, Promise<EncodedRelation>>();

  constructor(private readonly catalog: Catalog) {
    this.sql = new SqlWriter(catalog.settings, catalog.rename);
  }

  relation(node: Relation): Promise<EncodedRelation> {
    const encoded =
      this.known.get(node) ??
      (node.kind === "read" || node.kind === "table"
        ? this.catalog.open(node)
        : this.fields(node).then(encodeRelation));
    this.known.set(node, encoded);
    return encoded;
  }

  private async fields(node: Relation): Promise<object> {
    switch (node.kind) {
      case "with":
        return { sql: { text: await this.query(node) } };
      case "values":
        return { sql: { text: await this.values(node) } };
      case "join":
        return { join: await this.join(node) };
      case "set_operation": {
        const { inputs, operator, all } = node;
        const left = await this.relation(inputs.length > 2 ? { ...node, inputs: inputs.slice(0, -1) } : inputs[0]);
        return {
          setOperation: { left, right: await this.relation(inputs[inputs.length - 1]), type: SET_TYPES[operator], all },
        };
      }
      case "union_by_name": {
        const [left, right] = [await this.relation(node.left), await this.relation(node.right)];
        return { setOperation: { left, right, type: SET_TYPES.union, all: true, byName: true, allowsMissing: true } };
      }
      default:
        if (!("input" in node)) throw new Error(`A relation of the kind ${node.kind} cannot leave this machine.`);
        return this.unary(node, await this.relation(node.input));
    }
  }

  private async unary(node: Extract<Relation, { input: Relation }>, input: EncodedRelation): Promise<object> {
    switch (node.kind) {
      case "alias":
        return { alias: { input, name: node.name } };
      case "filter":
        return { filter: { input, condition: await this.expression(node.condition) } };
      case "select":
        return this.select(node, input);
      case "sort":
        return { sort: { input, keys: await this.sortKeys(node), isGlobal: true } };
      case "limit": {
        const offset = { input, count: numberOf(node.offset) };
        if (!node.count) return { offset };
        return { limit: { input: node.offset ? encodeRelation({ offset }) : input, count: numberOf(node.count) } };
      }
      case "repartition":
        return this.repartition(node, input);
      case "pivot": {
        const pivot = { column: await this.pivotColumn(node), values: node.values.map(this.literal) };
        const [keys, items] = [await this.expressions(node.by ?? []), await this.expressions(node.aggregates)];
        return { aggregate: { input, type: PIVOT, keys, items, pivot } };
      }
      case "with_columns": {
        const operands = await this.expressions(node.columns.map(({ operand }) => operand));
        return {
          withColumns: {
            input,
            columns: node.columns.map(({ name }, at) => ({ operand: operands[at], names: [name] })),
          },
        };
      }
      case "drop":
        return { drop: { input, names: node.names } };
      case "rename":
        return { rename: { input, names: [{ key: node.from, value: node.to }] } };
      case "drop_duplicates":
        return { deduplicate: { input, keys: node.keys, byAll: !node.keys } };
      case "fill_na": {
        const columns = await Promise.all((node.columns ?? []).map((column) => this.sql.expression(column)));
        const value = this.literal(node.value);
        if (node.matchingType) return { fill: { input, columns, values: [value] } };
        // The server takes a single value for a scalar, which skips columns of other types. Two make a map.
        const twice = [...columns, ...columns];
        return { fill: { input, columns: twice, values: twice.map(() => value) } };
      }
      default:
        throw new Error(`No step makes a relation of the kind ${node.kind}.`);
    }
  }

  /** The user's query, after a common table for each frame that it names. */
  private async query({ written: text = "", definitions, input }: RelationOf<"with">): Promise<string> {
    const named = tableLeavesOf(input).flatMap((leaf) => (leaf.kind === "table" ? leaf.name.join(".") : []));
    const frames: string[] = [];
    for (const { name, query } of definitions) {
      if (named.some((other) => sameName(other, name, this.catalog.settings)))
        frames.push(`${quoteName(name)} AS (SELECT * FROM ${await this.catalog.viewOf(query)})`);
    }
    const parser = new SqlParser(text);
    const first = parser.peek();
    parser.query();
    const sql = await this.sql.written(input, parser.spanFrom(first));
    return frames.length > 0 ? `WITH ${frames.join(", ")} (${sql})` : sql;
  }

  private async values({ rows }: RelationOf<"values">): Promise<string> {
    const names = rows[0].map((cell, at) => quoteName(cell.kind === "alias" ? cell.names[0] : `col${at + 1}`));
    const cells = await Promise.all(rows.map((row) => Promise.all(row.map((cell) => this.sql.operand(cell)))));
    return `SELECT * FROM VALUES ${cells.map((row) => `(${row.join(", ")})`).join(", ")} AS t(${names.join(", ")})`;
  }

  private async join(node: RelationOf<"join">): Promise<object> {
    const side = async (name: "left" | "right"): Promise<EncodedRelation> => {
      const input = await this.relation(node[name]);
      // Only a step's join has named sides. A quarantine's build side may be too large to broadcast.
      const isHinted = node.build === name && node[name].kind === "alias";
      return isHinted ? encodeRelation({ hint: { input, name: "broadcast" } }) : input;
    };
    const on = node.on && (await this.expression(node.on));
    return { left: await side("left"), right: await side("right"), type: JOIN_TYPES[node.type], on, using: node.using };
  }

  private async select(node: RelationOf<"select">, input: EncodedRelation): Promise<object> {
    const { items, grouping, having, distinct } = node;
    if (distinct) return { deduplicate: { input: await this.relation({ ...node, distinct: false }), byAll: true } };
    if (grouping?.kind !== "keys") return { project: { input, items: await this.expressions(items) } };
    const aggregate = async (keys: readonly Syntax[], rest: readonly Syntax[]): Promise<object> => ({
      aggregate: { input, type: GROUP_BY, keys: await this.expressions(keys), items: await this.expressions(rest) },
    });
    // The server puts the keys first, wanted or not.
    const { keys } = grouping;
    if (!having && keys.every((key, at) => key === items[at])) return aggregate(keys, items.slice(keys.length));
    const names = [...keys, having].map((_, at) => HELPER + at);
    const test = names[keys.length];
    const hidden = keys.map((key, at) => aliasSyntax(key, names[at]));
    let groups = encodeRelation(await aggregate(hidden, having ? [...items, aliasSyntax(having, test)] : items));
    if (having)
      groups = encodeRelation({ filter: { input: groups, condition: await this.expression(nameSyntax(test)) } });
    return { drop: { input: groups, names } };
  }

  /** Spark's pivot matches neither bytes nor NaN, and leaves their cells empty. Their text does match. */
  private async pivotColumn({ column, values }: RelationOf<"pivot">): Promise<object> {
    const found = values.filter((node) => node.kind === "value");
    const hasNaN = found.some(({ value }) => Number.isNaN(value));
    if (!hasNaN && !found.some(({ type }) => type.kind === "binary")) return this.expression(column);
    // Adding zero turns -0.0 into 0.0.
    return { sql: { text: `CAST(${await this.sql.operand(column)}${hasNaN ? " + 0F" : ""} AS STRING)` } };
  }

  private async sortKeys({ input, keys, positional }: RelationOf<"sort">): Promise<object[]> {
    const columns = positional ? await this.catalog.schemaOf(input) : [];
    const ordering = async ({ operand, descending, nullsFirst }: Ordering): Promise<object> => {
      const column = columns[(numberOf(operand) ?? 0) - 1];
      const key = await this.expression(column ? nameSyntax(column.name) : operand);
      return { operand: key, direction: descending ? 2 : 1, nulls: nullsFirst ? 1 : 2 };
    };
    return Promise.all(keys.map(ordering));
  }

  private async repartition(node: RelationOf<"repartition">, input: EncodedRelation): Promise<object> {
    const { count, keys, onlyFewer } = node;
    if (keys.length > 0) return { repartitionBy: { input, count, keys: await this.expressions(keys) } };
    if (onlyFewer || node.input.kind !== "sort") return { repartition: { input, count, shuffles: !onlyFewer } };
    // A repartition by range lowers to a sort.
    const ranges = (await this.sortKeys(node.input)).map((ordering) => ({ ordering }));
    return { repartitionBy: { input, count, keys: ranges } };
  }

  private async expression(node: Syntax): Promise<object> {
    return { sql: { text: await this.sql.expression(node) } };
  }

  private expressions(nodes: readonly Syntax[]): Promise<object[]> {
    return Promise.all(nodes.map((node) => this.expression(node)));
  }

  /** A value that JSON lacks goes as its text, which the server casts to the column's type. */
  private readonly literal = (node: Syntax): object => {
    if (node.kind === "number")
      return /^-?\d+$/.test(node.text) && BigInt.asIntN(64, BigInt(node.text)) === BigInt(node.text)
        ? { long: node.text }
        : { double: Number.parseFloat(node.text) };
    if (node.kind !== "value") throw new Error(`No step makes a literal of the kind ${node.kind}.`);
    if (node.value === null) return { null: { null: {} } };
    if (typeof node.value === "boolean") return { boolean: node.value };
    return { string: formatterOf(node.type, this.catalog.settings)(node.value) };
  };
}
