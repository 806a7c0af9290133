import assert = require("node:assert/strict");
import library = require("sparquet-local");
import testing = require("sparquet-local/testing");

async function main(): Promise<void> {
  const sparquet = new library.Sparquet({ threads: 2 });
  const last = await sparquet.sql("SELECT max(bigint(text)) FROM parquet.`large`");
  assert.deepEqual(last.get(0)?.toArray(), [21_000_000n]);
  await sparquet.stop();
  await testing.testFile("shop/orders.test.json");
}

main();
