// The connectors' own tests, with every read and write on S3.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, describe } from "vitest";
import { cases, hosting } from "../../packages/connectors/test/harness.ts";
import { BUCKET, startMinio } from "./s3-server.ts";

const SUITES = ["files", "tables", "delta", "delta-features", "parquet", "parquet-skipping", "text-formats"];
const { client, objects, put } = await startMinio();

/** Tests prepare and inspect files in a folder. What they change goes up before each call, and the bucket comes down after. */
function mirror(folder) {
  const prefix = `${basename(folder)}/`;
  const known = new Map();
  let last = Promise.resolve();
  const inTurn = (work) => () => (last = last.then(work));

  const push = async () => {
    const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
    for (const name of names) {
      const bytes = readFileSync(join(folder, name));
      if (!known.get(name)?.bytes.equals(bytes))
        known.set(name, { bytes, tag: (await put(prefix + name, bytes)).ETag });
    }
    for (const name of known.keys()) {
      if (existsSync(join(folder, name))) continue;
      await client.deleteObject({ Bucket: BUCKET, Key: prefix + name });
      known.delete(name);
    }
  };

  const pull = async () => {
    const tags = new Map((await objects(prefix)).map(({ Key, ETag }) => [Key.slice(prefix.length), ETag]));
    for (const name of known.keys()) {
      if (tags.has(name)) continue;
      known.delete(name);
      rmSync(join(folder, name));
      let at = dirname(join(folder, name));
      for (; at !== folder && readdirSync(at).length === 0; at = dirname(at)) rmSync(at, { recursive: true });
    }
    for (const [name, tag] of tags) {
      if (known.get(name)?.tag === tag) continue;
      // A racing writer may have removed it since the listing.
      const got = await client.getObject({ Bucket: BUCKET, Key: prefix + name }).catch((error) => {
        if (error.name !== "NoSuchKey") throw error;
      });
      if (!got) continue;
      const bytes = Buffer.from(await got.Body.transformToByteArray());
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
      known.set(name, { bytes, tag });
    }
  };
  return { url: `s3://${BUCKET}/${basename(folder)}`, push: inTurn(push), pull: inTurn(pull) };
}

const generation = fc.readConfigureGlobal();
hosting.mirror = mirror;
fc.configureGlobal({ ...generation, numRuns: cases(generation.numRuns) });
afterAll(() => {
  hosting.mirror = undefined;
  fc.configureGlobal(generation);
});

for (const suite of SUITES) describe(suite, () => import(`../../packages/connectors/test/${suite}.test.ts`));
