// A Spark Connect server on loopback. It needs Java 17, and pyspark 4.1 in PEERS_PYTHON.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { python } from "./python.ts";

export const TOKEN = "made-up-token";

export async function unusedPort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** For one test file. */
export async function startConnectServer() {
  const root = mkdtempSync(join(tmpdir(), "spark-connect-"));
  const home = python(
    'from importlib.util import find_spec\nprint(json.dumps(find_spec("pyspark").submodule_search_locations[0]))',
    root,
  );
  const port = await unusedPort();
  const configs = {
    "spark.connect.grpc.binding.address": "127.0.0.1",
    "spark.connect.grpc.binding.port": port,
    "spark.connect.authenticate.token": TOKEN,
    "spark.ui.enabled": false,
    "spark.local.dir": root,
    "spark.sql.shuffle.partitions": 2,
    // These two shorten small jobs.
    "spark.sql.codegen.wholeStage": false,
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
  };
  const server = spawn(
    join(home, "bin/spark-submit"),
    [
      ...["--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "--master", "local[2]"],
      ...Object.entries(configs).flatMap(([name, value]) => ["--conf", `${name}=${value}`]),
      "spark-internal",
    ],
    {
      cwd: root,
      env: { ...process.env, SPARK_HOME: home, SPARK_LOCAL_IP: "127.0.0.1" },
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  const closed = once(server, "close");
  const kill = () => server.kill("SIGKILL");
  afterAll(async () => {
    kill();
    await closed;
    rmSync(root, { recursive: true });
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log = log.slice(-200_000) + chunk;
  });
  /** Waits until the server logs this, from now on. */
  const logs = (pattern) => {
    log = "";
    return vi.waitUntil(() => pattern.test(log) || server.exitCode !== null, { timeout: 120_000 });
  };
  await logs(/Spark Connect server started/);
  if (server.exitCode !== null) throw new Error(`The server did not start:\n${log}`);
  return { server: `sc://127.0.0.1:${port}`, remote: `sc://127.0.0.1:${port}/;token=${TOKEN}`, logs, kill };
}
