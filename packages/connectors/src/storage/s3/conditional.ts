// Puts that only one of several writers wins.
import { setTimeout as sleep } from "node:timers/promises";
import { ownedName } from "../owner.ts";
import { type Address, addressIn } from "./bucket.ts";
import { ifAbsent, statusOf } from "./errors.ts";

const PUT_ID = "sparquet-put-id";
const TAKEN = 412;
/** Another put of the key is under way, and may yet fail. */
const CONTENDED = 409;
const NOT_IMPLEMENTED = 501;
const MAX_ATTEMPTS = 8;
const FIRST_PAUSE_MILLISECONDS = 25;

/** Some stores accept `If-None-Match` and overwrite all the same, so only a refused put proves anything. */
export async function honoursConditions({ bucket, path }: Address): Promise<boolean> {
  if (bucket.honoursConditions !== undefined) return bucket.honoursConditions;
  const { object } = addressIn(bucket, `${path}/${ownedName("temporary")}`);
  const put = (IfNoneMatch?: string): Promise<unknown> =>
    bucket.send((client) => client.putObject({ ...object, Body: Buffer.from("probe"), IfNoneMatch }));
  await put();
  try {
    await put("*");
    bucket.honoursConditions = false;
  } catch (error) {
    if (statusOf(error) !== TAKEN && statusOf(error) !== NOT_IMPLEMENTED) throw error;
    bucket.honoursConditions = statusOf(error) === TAKEN;
  } finally {
    // A writer that may not delete can still append to a table.
    await bucket.send((client) => client.deleteObject(object)).catch(() => {});
  }
  return bucket.honoursConditions;
}

/** Without the store's help it looks first, which serves only writers that take turns. */
export async function putIfAbsent({ bucket, path, object }: Address, Body: Uint8Array): Promise<boolean> {
  const head = () => bucket.send((client) => client.headObject(object)).catch(ifAbsent);
  const isExclusive = await honoursConditions(addressIn(bucket, path.slice(0, path.lastIndexOf("/"))));
  if (!isExclusive && (await head())) return false;

  const id = crypto.randomUUID();
  const request = { ...object, Body, Metadata: { [PUT_ID]: id }, IfNoneMatch: isExclusive ? "*" : undefined };
  for (let attempt = 1; ; attempt++) {
    try {
      await bucket.send((client) => client.putObject(request));
      return true;
    } catch (error) {
      // When an answer is lost, the SDK's retry is refused by our own object. Its id tells.
      const found = await head();
      if (found) return found.Metadata?.[PUT_ID] === id;
      if ((statusOf(error) !== CONTENDED && statusOf(error) !== TAKEN) || attempt === MAX_ATTEMPTS) throw error;
      await sleep(Math.random() * FIRST_PAUSE_MILLISECONDS * 2 ** attempt);
    }
  }
}
