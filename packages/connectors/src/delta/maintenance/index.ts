export * from "./history.ts";
export * from "./optimize.ts";
export * from "./vacuum.ts";
