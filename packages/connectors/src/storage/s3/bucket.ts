// A thread's connection to one bucket.
import { S3, type S3ClientConfig } from "@aws-sdk/client-s3";
import pLimit from "p-limit";
import type { BucketSettings } from "./settings.ts";

/** Below the SDK's 50 sockets, so that no request waits for one while its time runs out. */
const MAX_REQUESTS = 32;
const TIMEOUTS = { connectionTimeout: 10_000, socketTimeout: 60_000 };
const FALLBACK_REGION = "us-east-1";

export interface Bucket {
  readonly name: string;
  /** Takes its turn among this thread's requests. `request` must not call `send`. */
  send<Result>(request: (client: S3) => Promise<Result>): Promise<Result>;
  /** The parts on their way, of all files. */
  readonly uploads: Set<Promise<unknown>>;
  /** Known after the first probe. */
  honoursConditions?: boolean;
}

/** An object, or a prefix that stands for a folder. */
export interface Address {
  readonly bucket: Bucket;
  readonly path: string;
  /** As the SDK's requests name it. */
  readonly object: { readonly Bucket: string; readonly Key: string };
}

export function addressIn(bucket: Bucket, path: string): Address {
  return { bucket, path, object: { Bucket: bucket.name, Key: path.slice(`s3://${bucket.name}/`.length) } };
}

export function connect(name: string, settings: BucketSettings): Bucket {
  const limit = pLimit(MAX_REQUESTS);
  const client = newClient(settings);
  return { name, send: (request) => limit(async () => request(await client)), uploads: new Set() };
}

async function newClient({ endpoint, region, pathStyle, credentials }: BucketSettings): Promise<S3> {
  const knownEndpoint = endpoint ?? process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL;
  const config: S3ClientConfig = {
    endpoint,
    region: region ?? /\bs3[.-]([a-z]+(?:-[a-z]+)+-\d)\.amazonaws\.com/.exec(endpoint ?? "")?.[1],
    // Other stores seldom have a host name for each bucket.
    forcePathStyle: pathStyle ?? (!!knownEndpoint && !knownEndpoint.includes(".amazonaws.com")),
    followRegionRedirects: true,
    // Not every store knows the newer checksums, and a body's SHA-256 is signed anyway.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: TIMEOUTS,
    ...(credentials === "anonymous"
      ? { credentials: { accessKeyId: "", secretAccessKey: "" }, signer: { sign: async (request) => request } }
      : { credentials: credentials && { ...credentials } }),
  };
  // The SDK is pinned to a release that runs on Node 20, so its notice about later ones is not for our users.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const client = new S3(config);
  return client.config.region().then(
    () => client,
    () => new S3({ ...config, region: FALLBACK_REGION }),
  );
}
