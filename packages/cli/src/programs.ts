// The two programs that ship. They are bundled as one, so that they share their saved bytecode.

import type { ImportModule } from "./plugins.ts";

export async function cli(importModule: ImportModule): Promise<void> {
  await (await import("./index.ts")).main(importModule);
}

export function worker(): Promise<unknown> {
  return import("@sparquet/pipeline/worker");
}
