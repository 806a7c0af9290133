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
  return {
    "orders.parquet": orders(rows),
    "small.csv": orders(20),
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
