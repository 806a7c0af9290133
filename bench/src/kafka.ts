import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { measureProcess, median } from "./measure.ts";

const MESSAGES = 1_000_000;
const BARE_LOOP = fileURLToPath(new URL("../bare-kafka.cjs", import.meta.url));

/** Against librdkafka's mock cluster, which needs kcat. */
export async function timeKafka(cli: string, folder: string, runs: number): Promise<void> {
  const mock = spawn("kcat", ["-b", "127.0.0.1:1", "-X", "test.mock.num.brokers=3", "-P", "-t", "keep"]);
  try {
    let brokers: string | undefined;
    for (let log = ""; !brokers; brokers = /replaced with (\S+)\s/.exec(log)?.[1]) {
      log += await once(mock.stderr, "data");
    }
    const topic = (path: string) => ({ format: "kafka", path, options: { bootstrap_servers: brokers } });
    const run = (pipeline: object): number => {
      writeFileSync(join(folder, "kafka.json"), JSON.stringify({ name: "kafka", ...pipeline }));
      return measureProcess([cli, "run", "kafka.json"], folder).wallMs;
    };
    const send = (path: string, count: number): number => {
      const query = `SELECT 'key-' || id AS key, to_json(struct(id, 12.5 AS total)) AS value FROM range(${count})`;
      const input = { format: "csv", path: "small.csv" };
      return run({ input, transformations: [{ type: "sql", query }], output: topic(path) });
    };
    send("three", 3);
    const rounds = Array.from({ length: runs }, () => [
      send("ours", MESSAGES),
      measureProcess([BARE_LOOP, brokers, "bare", `${MESSAGES}`], folder).wallMs,
      run({ input: topic("three"), output: { format: "view", path: "three" } }),
    ]);
    const [ours, bare, read] = [0, 1, 2].map((at) => Math.round(median(rounds.map((round) => round[at]))));
    console.log(`${MESSAGES} messages: ${ours} ms, ${(ours / bare).toFixed(2)} times a bare kafkajs loop's ${bare} ms`);
    console.log(`Reading a topic of three messages: ${read} ms`);
  } finally {
    mock.kill("SIGKILL");
  }
}
