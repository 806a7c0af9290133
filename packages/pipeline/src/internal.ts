// What the command line uses besides the public library.
export { snakeCased } from "./result.ts";
export { Session } from "./session.ts";
export type { Coverage } from "./testing/coverage.ts";
export type { CaseOutcome } from "./testing/run-case.ts";

export async function loadTestRunner() {
  const [{ Coverage }, { firstTestOf }, { runTestFile }] = await Promise.all([
    import("./testing/coverage.ts"),
    import("./testing/first-test.ts"),
    import("./testing/run-file.ts"),
  ]);
  return { Coverage, firstTestOf, runTestFile };
}
