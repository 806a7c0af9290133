// A MinIO server on loopback, and a proxy that watches or spoils what is sent to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { paginateListObjectsV2, S3 } from "@aws-sdk/client-s3";
import { afterAll, onTestFinished, vi } from "vitest";

export const BUCKET = "lake";
export const KEYS = { accessKeyId: "made-up-key", secretAccessKey: "made-up-secret" };

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export async function unusedEndpoint() {
  const server = createServer();
  const endpoint = await listen(server);
  await once(server.close(), "close");
  return endpoint;
}

/** For one test file. The environment then leads this process and its children to that server and nowhere else. */
export async function startMinio() {
  const program = process.env.MINIO ?? join(dirname(process.env.PEERS_PYTHON ?? ""), "minio");
  const root = mkdtempSync(join(tmpdir(), "minio-"));
  const endpoint = await unusedEndpoint();
  const address = new URL(endpoint).host;
  const server = spawn(
    program,
    ["server", "--quiet", "--address", address, "--certs-dir", join(root, "certs"), join(root, "data")],
    {
      stdio: "ignore",
      env: {
        HOME: root,
        MINIO_ROOT_USER: KEYS.accessKeyId,
        MINIO_ROOT_PASSWORD: KEYS.secretAccessKey,
        MINIO_UPDATE: "off",
        MINIO_BROWSER: "off",
        MINIO_CALLHOME_ENABLE: "off",
        MINIO_DRIVE_SYNC: "off",
      },
    },
  );
  await once(server, "spawn").catch(() => {
    throw new Error(`There is no ${program}. Set MINIO to the program of conda-forge's minio-server.`);
  });
  const closed = once(server, "close");
  afterAll(async () => {
    server.kill("SIGKILL");
    await closed;
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });

  for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) vi.stubEnv(name, undefined);
  const environment = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    AWS_CONFIG_FILE: join(root, "none"),
    AWS_SHARED_CREDENTIALS_FILE: join(root, "none"),
  };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);

  const client = new S3({ endpoint, forcePathStyle: true, credentials: { ...KEYS } });
  await vi.waitFor(() => client.createBucket({ Bucket: BUCKET }), { timeout: 30_000, interval: 100 });
  const objects = async (Prefix) => {
    const found = [];
    for await (const page of paginateListObjectsV2({ client }, { Bucket: BUCKET, Prefix })) {
      found.push(...(page.Contents ?? []));
    }
    return found;
  };
  return { endpoint, client, objects, put: (Key, Body) => client.putObject({ Bucket: BUCKET, Key, Body }) };
}

/**
 * For one test. `decide` may answer a request with a status of its own, or let the store act and then "drop" its answer
 * or "cut" it in the middle. Otherwise the store's answer is passed on.
 */
export async function startProxy(endpoint, decide = (_request) => undefined) {
  const seen = { fetched: 0, requests: [] };
  const server = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    seen.requests.push(`${method} ${url}`);
    const decision = decide(incoming);
    if (typeof decision === "number") return void incoming.resume().on("end", () => outgoing.writeHead(decision).end());
    const onward = request(endpoint, { method, path: url, headers }, (answer) => {
      answer.on("data", (chunk) => {
        seen.fetched += chunk.length;
      });
      if (decision === "drop") return void outgoing.destroy();
      outgoing.writeHead(answer.statusCode, answer.headers);
      if (decision !== "cut") return void answer.pipe(outgoing);
      answer.once("data", (chunk) => outgoing.write(chunk.subarray(0, chunk.length >> 1), () => outgoing.destroy()));
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { seen, configs: { "spark.hadoop.fs.s3a.endpoint": await listen(server) } };
}
