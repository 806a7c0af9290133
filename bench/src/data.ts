// The inputs, written by DuckDB so that no file is shaped to suit our reader. Each is a function of the rows and the seed.
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";

export interface Scale {
  readonly rows: number;
  readonly seed: number;
}

const PRODUCTS = 10_000;
const STATUSES =
  "['NEW', 'PAID', 'PAID', 'PAID', 'SHIPPED', 'SHIPPED', 'SHIPPED', 'DELIVERED', 'RETURNED', 'CANCELLED']";

function queries({ rows, seed }: Scale) {
  const customers = Math.ceil(rows / 25);
  const below = (limit: number, salt: string, of = "i"): string =>
    `(hash(${of}::VARCHAR || '${salt}${seed}') % ${limit})::BIGINT`;
  const unit = (salt: string): string => `(${below(1e9, salt)} / 1e9)`;
  const orders = (count: number): string => `
    SELECT i AS order_id,
      floor(pow(${unit("customer")}, 3) * ${customers})::BIGINT AS customer_id,
      ${below(PRODUCTS, "product")}::INT AS product_id,
      (1::BIGINT << 60) + ${below(Math.ceil(rows / 2), "session")} * 1000003 AS session_id,
      ${STATUSES}[1 + ${below(10, "status")}] AS status,
      CASE WHEN ${below(50, "no country")} > 0 THEN 'country_' || floor(pow(${unit("country")}, 2) * 40)::INT END AS country,
      (1 + ${below(20, "quantity")})::INT AS quantity,
      ((100 + ${below(99_900, "price")}) / 100)::DECIMAL(10, 2) AS price,
      CASE WHEN ${below(20, "no score")} > 0 THEN ${unit("score")} * 100 END AS score,
      make_timestamptz(1704067200000000 + ${below(366 * 86_400e6, "time")}) AS ordered_at,
      DATE '2024-01-01' + ${below(366, "day")}::INT AS ship_date,
      'ref-' || left(md5(i || '${seed}'), 16) AS reference
    FROM range(${count}) AS t(i)`;
  const hundredth = Math.ceil(rows / 100);
  const [small, medium] = [Math.max(10, Math.ceil(rows / 1e6)), Math.ceil(rows / 1000)];
  // Nine keys in ten are on the other side too.
  const joinSide = (count: number, key: string, text: string): string => `
    SELECT i::INT AS ${key}, 'id' || i AS ${text}, round(${unit("v2")} * 100, 6) AS v2
    FROM range(${Math.floor(count / 10)}, ${count + Math.floor(count / 10)}) AS t(i) ORDER BY hash(i, 2)`;
  return {
    "orders.parquet": orders(rows),
    "small.csv": orders(20),
    "orders.csv": orders(rows),
    "sorted.parquet": `SELECT i AS order_id, ${below(1000, "channel")}::INT AS channel, ${unit("weight")} AS weight FROM range(${rows}) AS t(i)`,
    "wanted.parquet": `SELECT ${Math.floor(rows / 3)} + i AS order_id FROM range(${Math.min(40_000, Math.ceil(rows / 125))}) AS t(i)`,
    "products.parquet": `SELECT i::INT AS product_id, 'category_' || ${below(30, "category")} AS category FROM range(${PRODUCTS}) AS t(i)`,
    "days.parquet":
      "SELECT DATE '2024-01-01' + i::INT AS ship_date, (1 + i // 92)::INT AS quarter FROM range(366) AS t(i)",
    "payments.parquet": `
      SELECT 'ref-' || left(md5(i || '${seed}'), 16) AS reference, ((${below(99_900, "paid")}) / 100)::DECIMAL(10, 2) AS paid
      FROM range(${Math.floor(rows / 2)}, ${rows + Math.floor(rows / 10)}) AS t(i) ORDER BY hash(i)`,
    "baskets.parquet": `
      SELECT i AS order_id, list_transform(range(${below(7, "size")}), lambda n: (hash(i, n) % ${PRODUCTS})::INT) AS products,
        {'city': 'city_' || ${below(500, "city")}, 'zip': ${below(99_999, "zip")}::INT} AS address
      FROM range(${rows}) AS t(i)`,
    "events.json": `
      SELECT order_id, status, country, quantity, round(score, 3) AS score, reference FROM (${orders(Math.ceil(rows / 5))})`,
    // The shapes of the db-benchmark's tables (H2O.ai, DuckDB Labs), with 100 as its K.
    "h2o-groups.parquet": `
      SELECT printf('id%03d', 1 + ${below(100, "1")}) AS id1, printf('id%03d', 1 + ${below(100, "2")}) AS id2,
        printf('id%010d', 1 + ${below(hundredth, "3")}) AS id3, (1 + ${below(100, "4")})::INT AS id4,
        (1 + ${below(100, "5")})::INT AS id5, (1 + ${below(hundredth, "6")})::INT AS id6,
        (1 + ${below(5, "v1")})::INT AS v1, (1 + ${below(15, "v2")})::INT AS v2, round(${unit("v3")} * 100, 6) AS v3
      FROM range(${rows}) AS t(i)`,
    "h2o-x.parquet": `
      SELECT id1, id2, id3, 'id' || id1 AS id4, 'id' || id2 AS id5, 'id' || id3 AS id6, v1 FROM (
        SELECT ${below(small, "1")}::INT AS id1, ${below(medium, "2")}::INT AS id2, i::INT AS id3, round(${unit("v1")} * 100, 6) AS v1
        FROM range(${rows}) AS t(i) ORDER BY hash(i, 1))`,
    "h2o-small.parquet": joinSide(small, "id1", "id4"),
    "h2o-medium.parquet": joinSide(medium, "id2", "id5"),
    "h2o-big.parquet": joinSide(rows, "id3", "id6"),
    "customers.parquet": `
      SELECT i AS customer_id, 'segment_' || ${below(12, "segment")} AS segment, 'Customer ' || left(md5(i::VARCHAR), 10) AS name
      FROM range(${customers}) AS t(i) ORDER BY hash(i)`,
  } satisfies Record<string, string>;
}

export type DataName = keyof ReturnType<typeof queries>;

export async function ensureData(
  duckdb: DuckDBConnection,
  folder: string,
  name: DataName,
  scale: Scale,
): Promise<void> {
  if (existsSync(join(folder, name))) return;
  const unfinished = join(folder, `unfinished-${name}`);
  await duckdb.run(`COPY (${queries(scale)[name]}) TO '${unfinished.replaceAll("'", "''")}'`);
  renameSync(unfinished, join(folder, name));
}
