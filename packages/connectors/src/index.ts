export type * from "./connector.ts";
export type * from "./delta/maintenance/index.ts";
export { FORMATS, loadConnector, loadDeltaMaintenance, threadCode } from "./registry.ts";

/** What the test runner builds its stand-ins from. */
export async function loadTestSupport() {
  const [messages, { conformTo }, { mergeSchemas }, { withMemoryFolder }] = await Promise.all([
    import("./kafka/messages.ts"),
    import("./schema/conform.ts"),
    import("./schema/merge.ts"),
    import("./storage/memory.ts"),
  ]);
  return { ...messages, conformTo, mergeSchemas, withMemoryFolder };
}
