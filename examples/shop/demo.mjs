// Runs the shop's pipeline for two regions with the command line, then reads the result with the library.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Sparquet } from "../../dist/index.mjs";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

function run(...args) {
  console.log(`\n$ sparquet-local run ${args.map((arg) => (arg.includes('"') ? `'${arg}'` : arg)).join(" ")}`);
  execFileSync(process.execPath, ["../../dist/cli.js", "run", ...args], { stdio: "inherit" });
}

run("create_table.json");
for (const region of ["br", "mx"]) {
  run("orders.json", "--params", JSON.stringify({ region, since: "2026-01-01", statuses: ["CONFIRMED", "SHIPPED"] }));
}

console.log("\nThe export, out/revenue_br:");
for (const part of readdirSync("out/revenue_br").filter((name) => name.startsWith("part-"))) {
  process.stdout.write(readFileSync(`out/revenue_br/${part}`));
}

console.log("\nThe Delta table, out/orders:");
const sparquet = new Sparquet();
const orders = await sparquet.sql(
  "SELECT order_id, region, city, segment, string(ordered_at), string(revenue) FROM delta.`out/orders` ORDER BY order_id",
);
console.table(orders.toArray().map((row) => row.toJSON()));
await sparquet.stop();
