import { fail, isSparquetError } from "@sparquet/engine";

interface SdkError extends Error {
  readonly code?: string;
  readonly $metadata?: { readonly httpStatusCode?: number };
}

const CREDENTIALS_HINT =
  "Credentials come from spark.hadoop.fs.s3a.access.key and secret.key, or else the AWS_* variables, profile or role.";

export function statusOf(error: unknown): number | undefined {
  return (error as SdkError).$metadata?.httpStatusCode;
}

/** For a `catch`: nothing when there is no such key, and any other failure goes on. */
export function ifAbsent(error: unknown): undefined {
  if (statusOf(error) === 404 && (error as SdkError).name !== "NoSuchBucket") return undefined;
  throw error;
}

/** The SDK's error is dropped, since it holds the signed request. */
export function explain(error: unknown, action: string, path: string): never {
  if (isSparquetError(error)) throw error;
  const { name, code, message } = error as SdkError;
  const status = statusOf(error);
  const cannot = `Cannot ${action} ${path}`;
  // What fails for every key is told of the bucket, since the first key asked for may be a hidden one of ours.
  const bucket = path.split("/")[2];
  const cannotOpen = `Cannot open s3://${bucket}`;
  if (name === "NoSuchBucket") fail("STORAGE_ERROR", `${cannotOpen}: there is no bucket ${bucket}.`);
  if (name === "CredentialsProviderError") {
    fail("STORAGE_ERROR", `${cannotOpen}: no credentials were found. ${message}`, CREDENTIALS_HINT);
  }
  if (status === 401 || status === 403) {
    // An answer to HEAD has no body, and so no name.
    const reason = /^(Unknown|\d|AccessDenied)/.test(name) ? "" : ` (${name})`;
    fail("STORAGE_ACCESS_DENIED", `${cannot}: access is denied${reason}.`, CREDENTIALS_HINT);
  }
  if (status !== undefined) fail("STORAGE_ERROR", `${cannot}: the store answered ${status}, ${name}: ${message}`);
  if (code === undefined && name !== "TimeoutError") fail("STORAGE_ERROR", `${cannot}: ${message}`);
  return fail(
    "STORAGE_ERROR",
    `${cannotOpen}: the store cannot be reached (${message || code}).`,
    "Check the network, and the endpoint in spark.hadoop.fs.s3a.endpoint or AWS_ENDPOINT_URL.",
  );
}
