// Keys, seen as files and folders.
import type { ListObjectsV2CommandInput } from "@aws-sdk/client-s3";
import picomatch from "picomatch";
import type { Entry } from "../storage.ts";
import { type Address, addressIn } from "./bucket.ts";
import { ifAbsent, statusOf } from "./errors.ts";

/** The empty objects by which consoles, Hadoop and EMR show a folder. */
const FOLDER_MARKER = /(\/|_\$folder\$)$/;

export async function stat(address: Address): Promise<Entry | undefined> {
  const { bucket, path, object } = address;
  let refusal: unknown;
  const head = await (object.Key === ""
    ? undefined
    : bucket
        .send((client) => client.headObject(object))
        .catch((error) => {
          if (statusOf(error) === undefined) throw error;
          // Only the listing's refusal says why, and a policy may allow a folder's keys but not its bare name.
          refusal = error;
          return undefined;
        }));
  const file = head && fileEntry(path, head.ContentLength, head.LastModified);
  if (file?.size) return file;
  const { Contents = [] } = await bucket.send((client) =>
    client.listObjectsV2({ Bucket: bucket.name, Prefix: inside(address).object.Key, MaxKeys: 1, EncodingType: "url" }),
  );
  if (Contents.length > 0 || object.Key === "") return folderEntry(path);
  return refusal ? ifAbsent(refusal) : file;
}

export async function list(folder: Address): Promise<Entry[]> {
  const entries = await entriesFrom(inside(folder), "/");
  return inOrder(entries.filter(({ path, isFolder }) => isFolder || !FOLDER_MARKER.test(path)));
}

/** At any depth, with folders' markers. */
export function objectsBelow(folder: Address): Promise<Entry[]> {
  return entriesFrom(inside(folder));
}

export async function glob({ bucket, path: pattern }: Address): Promise<Entry[]> {
  const literal = pattern.slice(0, pattern.search(/[*?[{]|$/));
  const baseLength = literal.lastIndexOf("/") + 1;
  // Hadoop's patterns give parentheses no meaning.
  const matches = picomatch(pattern.slice(baseLength).replace(/[()|]/g, "\\$&"), { nonegate: true });
  const delimiter = /\/|\*\*/.test(pattern.slice(baseLength)) ? undefined : "/";
  const found = new Map<string, Entry>();
  for (const entry of await entriesFrom(addressIn(bucket, literal), delimiter)) {
    const { path } = entry;
    if (!FOLDER_MARKER.test(path)) found.set(path, entry);
    for (let end = path.indexOf("/", baseLength); end >= 0; end = path.indexOf("/", end + 1)) {
      found.set(path.slice(0, end), folderEntry(path.slice(0, end)));
    }
  }
  return inOrder([...found.values()].filter(({ path }) => matches(path.slice(baseLength))));
}

function inside({ bucket, path }: Address): Address {
  return addressIn(bucket, `${path}/`);
}

/** All whose keys begin as the address's does. */
async function entriesFrom({ bucket, object }: Address, Delimiter?: string): Promise<Entry[]> {
  // XML cannot hold every character that a key can.
  const request: ListObjectsV2CommandInput = {
    Bucket: bucket.name,
    Prefix: object.Key,
    Delimiter,
    EncodingType: "url",
  };
  const entries: Entry[] = [];
  let ContinuationToken: string | undefined;
  do {
    const page = await bucket.send((client) => client.listObjectsV2({ ...request, ContinuationToken }));
    const pathOf = (key = ""): string =>
      `s3://${bucket.name}/${page.EncodingType === "url" ? decodeURIComponent(key.replaceAll("+", " ")) : key}`;
    for (const { Key, Size, LastModified } of page.Contents ?? [])
      entries.push(fileEntry(pathOf(Key), Size, LastModified));
    for (const { Prefix } of page.CommonPrefixes ?? []) entries.push(folderEntry(pathOf(Prefix).slice(0, -1)));
    ContinuationToken = page.NextContinuationToken;
    if (page.IsTruncated && !ContinuationToken) throw new Error("The store cut the listing short.");
  } while (ContinuationToken);
  return entries;
}

/** As the local storage sorts, so that rows come in the same order. A folder may be on two pages. */
function inOrder(entries: readonly Entry[]): Entry[] {
  const distinct = new Map(entries.map((entry) => [`${entry.isFolder} ${entry.path}`, entry]));
  return [...distinct.values()].sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
}

function fileEntry(path: string, size = 0, modified?: Date): Entry {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return { path, name, size, isFolder: false, isLink: false, modified: modified?.getTime() ?? 0 };
}

function folderEntry(path: string): Entry {
  return { ...fileEntry(path), isFolder: true };
}
