// Hadoop's `fs.s3a.*` configs, as they apply to one bucket.
import { fail, notSupported } from "@sparquet/engine";

export interface BucketSettings {
  readonly endpoint?: string;
  readonly region?: string;
  readonly pathStyle?: boolean;
  /** Without them, the SDK's chain decides. */
  readonly credentials?: Keys | "anonymous";
}

interface Keys {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string;
}

/** By what follows `fs.s3a.`, with the name as it was written. */
type Given = ReadonlyMap<string, { readonly name: string; readonly value: string }>;

const HONOURED = [
  "endpoint",
  "endpoint.region",
  "path.style.access",
  "connection.ssl.enabled",
  "access.key",
  "secret.key",
  "session.token",
  "aws.credentials.provider",
];

/** These only tune Hadoop's client. Any other may decide who writes, where, or with what protection. */
const TUNING = new RegExp(
  `^(${[
    "impl|connection|socket|threads|executor|max.total.tasks|attempts|retry|user.agent|bucket.probe",
    "multipart|fast.upload|buffer.dir|block.size|committer|directory.marker|multiobjectdelete|bulk.delete",
    "readahead|input|experimental|vectored|prefetch|paging|list.version|change.detection|create.performance",
  ].join("|")})(\\.|$)`,
);

const KEY_PROVIDER = /\b(Simple|Temporary)AWSCredentialsProvider$/;
const ANONYMOUS_PROVIDER = /\bAnonymous(AWS)?CredentialsProvider$/;
const CHAIN_PROVIDER =
  /\b(Default|EnvironmentVariable|Profile|InstanceProfile|IAMInstance|(EC2)?Container|WebIdentityToken(File)?)(AWS)?CredentialsProvider(Chain|Wrapper)?$/;

export function settingsOf(configs: Readonly<Record<string, string>>, bucket: string): BucketSettings {
  const given = configsOfBucket(configs, bucket);
  for (const [key, { name }] of given) {
    if (HONOURED.includes(key) || TUNING.test(key)) continue;
    notSupported(`The config ${name}`, `The S3 configs that apply are ${HONOURED.join(", ")}.`);
  }
  return {
    endpoint: endpointOf(given),
    region: given.get("endpoint.region")?.value,
    pathStyle: flagOf(given, "path.style.access"),
    credentials: credentialsOf(given),
  };
}

function configsOfBucket(configs: Readonly<Record<string, string>>, bucket: string): Given {
  const all = Object.entries(configs).map(([name, value]) => ({
    name,
    key: name.replace(/^.*?fs\.s3a\./, ""),
    value: value.trim(),
  }));
  const prefix = `bucket.${bucket}.`;
  const shared = all.filter(({ key }) => !key.startsWith("bucket."));
  const own = all.filter(({ key }) => key.startsWith(prefix));
  const byKey = new Map([...shared, ...own].map((config) => [config.key.replace(prefix, ""), config]));
  // An empty value is how a bucket unsets a shared one.
  return new Map([...byKey].filter(([, { value }]) => value !== ""));
}

function flagOf(given: Given, key: string): boolean | undefined {
  const config = given.get(key);
  if (config && !/^(true|false)$/i.test(config.value)) {
    fail("INVALID_CONF_VALUE.TYPE_MISMATCH", `${config.name} must be true or false, not "${config.value}".`);
  }
  return config && config.value.toLowerCase() === "true";
}

function endpointOf(given: Given): string | undefined {
  const scheme = flagOf(given, "connection.ssl.enabled") === false ? "http" : "https";
  const config = given.get("endpoint");
  if (!config) return undefined;
  const url = config.value.includes("://") ? config.value : `${scheme}://${config.value}`;
  if (!/^https?:/i.test(url) || !URL.canParse(url)) {
    fail("INVALID_CONF_VALUE.TYPE_MISMATCH", `${config.name} must be a host, or an http or https URL.`);
  }
  // The SDK finds a bucket's region by itself only while no endpoint is set.
  return new URL(url).host === "s3.amazonaws.com" ? undefined : url;
}

function credentialsOf(given: Given): BucketSettings["credentials"] {
  const [accessKeyId, secretAccessKey, sessionToken] = ["access.key", "secret.key", "session.token"].map(
    (key) => given.get(key)?.value,
  );
  const keys = accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
  const lacksKeys = (): never =>
    fail("INVALID_CONF_VALUE", "Set both spark.hadoop.fs.s3a.access.key and spark.hadoop.fs.s3a.secret.key.");
  if (!keys && (accessKeyId || secretAccessKey || sessionToken)) lacksKeys();

  const providers = given.get("aws.credentials.provider");
  if (!providers) return keys;
  for (const provider of providers.value.split(/[\s,]+/).filter(Boolean)) {
    if (ANONYMOUS_PROVIDER.test(provider)) return "anonymous";
    if (CHAIN_PROVIDER.test(provider)) return undefined;
    if (!KEY_PROVIDER.test(provider))
      notSupported(`A provider in ${providers.name}`, "Give keys, or leave it unset for the SDK's own chain.");
    if (keys) return keys;
  }
  return lacksKeys();
}
