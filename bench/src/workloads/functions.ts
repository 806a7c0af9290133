// One family of functions each. The results are reduced to a row, so that writing them costs nothing.
import type { DataName } from "../data.ts";
import { copyTo, pipelineOf, select, type Workload } from "../workload.ts";

/** An expression that both engines spell alike, or ours and DuckDB's. */
type Spelling = string | readonly [ours: string, duckdb: string];

function family(name: string, spellings: readonly Spelling[], input: DataName = "orders.parquet"): Workload {
  const greatest = (side: 0 | 1): string[] =>
    spellings.map((spelling, at) => `max(${typeof spelling === "string" ? spelling : spelling[side]}) AS r${at}`);
  return {
    name: `fn-${name}`,
    suite: "functions",
    data: [input],
    pipeline: pipelineOf(input, select(...greatest(0))),
    duckdb: [copyTo(`SELECT ${greatest(1)} FROM '${input}'`)],
  };
}

const JSON_TEXT = `concat('{"id":', order_id, ',"order":{"ref":"', reference, '"}}')`;
const TIME_TEXT = "concat('2024-0', 1 + order_id % 9, '-1', order_id % 10, ' 10:', 10 + order_id % 50, ':00')";

export const FUNCTIONS: readonly Workload[] = [
  family("arithmetic", ["order_id * 3 + customer_id % 7", "price * quantity - price", "score / (quantity + 1)"]),
  family("comparison", ["order_id > customer_id", "reference < 'ref-8'", "score BETWEEN 10 AND 20 OR price >= 500"]),
  family("cast", ["CAST(CAST(order_id AS STRING) AS BIGINT)", "CAST(price AS DOUBLE)", "CAST(price AS STRING)"]),
  family("case-in", [
    "CASE WHEN score > 90 THEN order_id WHEN score > 50 THEN customer_id ELSE 0 END",
    "customer_id IN (1, 5, 90, 400, 1000, 7, 19, 23)",
  ]),
  family("like", ["reference LIKE '%ab%'", "reference LIKE 'ref-a%'", "reference LIKE '%a_c%1'"]),
  family("substring-concat", ["substring(reference, 5, 8)", "concat(status, '-', reference)"]),
  family("trim-case", ["trim(reference)", "upper(reference)", "length(reference)"]),
  family("replace-split", [
    "replace(reference, 'a', 'xy')",
    "split_part(reference, '-', 2)",
    "lpad(reference, 24, '*')",
  ]),
  family("regex", [
    "regexp_extract(reference, '([a-f]+)([0-9]+)', 2)",
    ["regexp_replace(reference, '[0-9]+', '#')", "regexp_replace(reference, '[0-9]+', '#', 'g')"],
  ]),
  family("math", ["round(score, 2)", "sqrt(score) + ln(score + 1)", "abs(floor(price))"]),
  family("date-parts", [
    "year(ordered_at) + month(ordered_at) + day(ordered_at)",
    "hour(ordered_at)",
    "date_trunc('month', ordered_at)",
  ]),
  family("date-text", [
    ["date_format(ordered_at, 'yyyy/MM/dd HH:mm')", "strftime(ordered_at::TIMESTAMP, '%Y/%m/%d %H:%M')"],
    [
      `to_timestamp(${TIME_TEXT}, 'yyyy-MM-dd HH:mm:ss')`,
      `strptime(${TIME_TEXT}, '%Y-%m-%d %H:%M:%S') AT TIME ZONE 'UTC'`,
    ],
  ]),
  family("to-json", [
    ["to_json(struct(order_id, reference))", "to_json({'order_id': order_id, 'reference': reference})::VARCHAR"],
  ]),
  family("from-json", [[`from_json(${JSON_TEXT}, 'id BIGINT').id`, `from_json(${JSON_TEXT}, '{"id": "BIGINT"}').id`]]),
  family("json-path", [
    [`get_json_object(${JSON_TEXT}, '$.order.ref')`, `json_extract_string(${JSON_TEXT}, '$.order.ref')`],
  ]),
  family("digests", ["md5(reference)", ["sha2(reference, 256)", "sha256(reference)"]]),
  // The engines' own hashes differ, so only a bit that is sure to be set somewhere is compared.
  family("hashes", [
    ["hash(order_id, reference) & 1", "hash(order_id, reference) & 1"],
    ["xxhash64(reference) & 1", "hash(reference) & 1"],
  ]),
  family(
    "arrays",
    [
      ["size(products)", "len(products)"],
      "array_contains(products, 7)",
      ["try_element_at(products, 2)", "products[2]"],
    ],
    "baskets.parquet",
  ),
  family(
    "lambdas",
    [["size(filter(products, p -> p % 2 = 0))", "len(list_filter(products, lambda p: p % 2 = 0))"]],
    "baskets.parquet",
  ),
];
