// Paths are `s3://bucket/key`, and a key is never decoded or normalized.
import { fail } from "@sparquet/engine";
import { inParallel } from "../concurrent.ts";
import type { S3Spec, Storage } from "../storage.ts";
import { type Address, addressIn, type Bucket, connect } from "./bucket.ts";
import { honoursConditions, putIfAbsent } from "./conditional.ts";
import { read, readAll } from "./download.ts";
import { explain, ifAbsent } from "./errors.ts";
import { glob, list, objectsBelow, stat } from "./listing.ts";
import { settingsOf } from "./settings.ts";
import { copy, upload } from "./upload.ts";

const MAX_KEPT = 16;
/** Connections and credentials are slow to get, so jobs with the same settings share them. */
const kept = new Map<string, Storage>();

export function s3Storage(spec: S3Spec): Storage {
  const key = JSON.stringify([spec, Object.entries(process.env).filter(([name]) => /^AWS_(?!SDK_JS)/.test(name))]);
  const storage = kept.get(key) ?? newStorage(spec);
  if (kept.size === MAX_KEPT) kept.clear();
  kept.set(key, storage);
  return storage;
}

function newStorage(spec: S3Spec): Storage {
  const buckets = new Map<string, Bucket>();
  const addressOf = (path: string): Address => {
    const name = path.split("/")[2];
    const bucket = buckets.get(name) ?? connect(name, settingsOf(spec.configs, name));
    buckets.set(name, bucket);
    return addressIn(bucket, path);
  };
  const attempt = async <T>(action: string, path: string, work: (address: Address) => Promise<T>): Promise<T> =>
    work(addressOf(path)).catch((error) => explain(error, action, path));

  return {
    spec,
    isObjectStore: true,
    stat: (path) => attempt("open", path, stat),
    list: (folder) => attempt("list", folder, list),
    glob: (pattern) => attempt("list", pattern, glob),
    read: (path, position, target) => attempt("read", path, (address) => read(address, position, target)),
    readAll: (path) => attempt("read", path, readAll),
    create: (path) => upload(addressOf(path)),
    putIfAbsent: (path, bytes) => attempt("create", path, (address) => putIfAbsent(address, bytes)),

    async checkExclusivePuts(folder) {
      if (await attempt("write in", folder, honoursConditions)) return;
      fail(
        "CONDITIONAL_PUT_UNSUPPORTED",
        `Will not write the table ${folder}: its store does not honour If-None-Match, so a commit could replace another's.`,
        "Use a store that has conditional puts, or write plain files.",
      );
    },

    moveIfAbsent: async () => false,
    checkMovable: async () => {},

    async move(from, to) {
      if (from !== to) await attempt("move", from, (source) => move(source, addressOf(to)));
    },

    remove: (path) =>
      attempt("remove", path, async (address) => {
        const below = await objectsBelow(address);
        await inParallel([path, ...below.map((entry) => entry.path)], (each) => deleteObject(addressOf(each)));
      }),

    removeIfEmpty: async () => {},
  };
}

async function move(from: Address, to: Address): Promise<void> {
  const head = () => from.bucket.send((client) => client.headObject(from.object)).catch(ifAbsent);
  const source = await head();
  if (!source) return;
  await copy(from, to, source.ContentLength ?? 0).catch(async (error) => {
    // Another process may have moved it meanwhile.
    if (await head()) throw error;
  });
  await deleteObject(from);
}

async function deleteObject({ bucket, object }: Address): Promise<void> {
  await bucket.send((client) => client.deleteObject(object)).catch(ifAbsent);
}
