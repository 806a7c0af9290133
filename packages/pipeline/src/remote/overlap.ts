import { posix, sep } from "node:path";

/** One spelling for the schemes that reach the same files, in one letter case, since some disks have only one. */
function namesIn(path: string): string[] {
  const plain = path
    .toLowerCase()
    .replaceAll(sep, "/")
    .replace(/^file:\/+/, "/")
    .replace(/^s3[an]:/, "s3:");
  return posix.normalize(plain).split("/").filter(Boolean);
}

/** Whether overwriting the folder may touch what the path or glob reads. Both are absolute. */
export function overwriteReaches(folder: string, read: string): boolean {
  const written = namesIn(folder);
  // A choice in braces may span folders, so it stands for anything.
  return namesIn(read.replace(/\{.*/, "*")).every((pattern, at) => {
    const pieces = pattern.split(/\*|\?|\[.*\]/).map((piece) => piece.replace(/\W/g, "\\$&"));
    return at >= written.length || new RegExp(`^${pieces.join(".*")}$`).test(written[at]);
  });
}
