// The recorded pipelines, run through Spark Connect.
import { describe, test } from "vitest";
import { casesOf, checkCase } from "../conformance/support/pipeline-cases.ts";
import { startConnectServer } from "./connect-server.ts";

const NEEDS_DELTA = "validations/report";

const { remote } = await startConnectServer();

describe.each(["transformations", "joins", "parameters", "validations"])("%s", (suite) => {
  for (const recorded of casesOf(suite).filter(({ name }) => name !== NEEDS_DELTA))
    test(recorded.name, () => checkCase(recorded, { remote }));
});
