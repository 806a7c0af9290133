import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fail } from "@sparquet/engine";
import type { Differs } from "./differences.ts";
import type { Parameters } from "./parameters.ts";
import { type DocumentNode, Place } from "./place.ts";
import { readJson } from "./read-json.ts";

export const INCLUDE = "$include";

interface LoadOptions {
  readonly parameters: Parameters;
  readonly workingDirectory: string;
  readonly differs: Differs;
}

/** A file or a document object, with its parameters filled and its includes expanded. */
export async function loadDocument(source: string | object, options: LoadOptions): Promise<Place> {
  const root = Place.root(
    typeof source === "string"
      ? await loadFile(source, options)
      : readJson({ file: "document", text: JSON.stringify(source, null, 2) }, options.parameters, options.differs),
  );
  const steps = root.at("transformations");
  if (!Array.isArray(steps.value)) return root;

  const folder = typeof source === "string" ? dirname(source) : ".";
  const expanded: Place[] = [];
  for (const step of steps.items())
    expanded.push(...(step.at(INCLUDE).isSet ? await include(step, folder, options) : [step]));
  const nodes = expanded.map(({ node, path }, at) => [at, { ...(node as DocumentNode), path }] as const);
  return root.withChildren(
    new Map(root.node?.children).set("transformations", steps.withChildren(new Map(nodes)).node as DocumentNode),
  );
}

async function include(step: Place, folder: string, options: LoadOptions): Promise<Place[]> {
  const target = step.at(INCLUDE);
  if (typeof target.value !== "string") target.fail(`${INCLUDE} takes the path of a file.`);
  if (step.entries().length > 1)
    step.fail(`${INCLUDE} takes no other key beside it.`, "Put the key on the included steps.");
  const file = isAbsolute(target.text) ? target.text : join(folder, target.text);
  return Place.root(await target.during(() => loadFile(file, options))).items();
}

export async function loadFile(
  file: string,
  { parameters, workingDirectory, differs }: LoadOptions,
): Promise<DocumentNode> {
  return readJson({ file, text: decode(bytesOf(file, workingDirectory), file) }, parameters, differs);
}

function bytesOf(file: string, workingDirectory: string): Uint8Array {
  try {
    return readFileSync(resolve(workingDirectory, file));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT"
      ? fail("PATH_NOT_FOUND", `There is no file ${file}.`)
      : fail("IO_ERROR", `Cannot read ${file}: ${message}`);
  }
}

function decode(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return fail("INVALID_PIPELINE", `${file} is not UTF-8 text.`, "Save it as UTF-8.");
  }
}
