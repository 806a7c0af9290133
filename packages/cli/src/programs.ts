// The two programs that ship. They are bundled as one, so that they share their saved bytecode.

export function cli(): Promise<unknown> {
  return import("./index.ts");
}

export function worker(): Promise<unknown> {
  return import("@sparquet/pipeline/worker");
}
