// What the command line uses besides the public library.

export type { Phase } from "@sparquet/engine";
export type { Config } from "./config/load.ts";
export type { CheckResult, QueryOutput } from "./inspect/index.ts";
export { countText, notesOn } from "./inspect/wording.ts";
export type { RecordedRun } from "./report/page.ts";
export { snakeCased } from "./result.ts";
export { Formats, type Redirect } from "./run/formats.ts";
export { asFailure } from "./run/progress.ts";
export { type RunHooks, Session, type SessionHooks } from "./session/session.ts";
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

export function loadConfigReader(): Promise<typeof import("./config/load.ts")> {
  return import("./config/load.ts");
}

export function loadInspection(): Promise<typeof import("./inspect/index.ts")> {
  return import("./inspect/index.ts");
}

export function loadVerification(): Promise<typeof import("./inspect/verify.ts")> {
  return import("./inspect/verify.ts");
}

export function loadReport(): Promise<typeof import("./report/page.ts")> {
  return import("./report/page.ts");
}
