export type * from "./connector.ts";
export { FORMATS, loadConnector, threadCode } from "./registry.ts";
