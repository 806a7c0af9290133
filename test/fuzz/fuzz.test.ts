import { expect, test } from "vitest";
import { workspace } from "../../packages/pipeline/test/workspace.ts";
import { openFuzzer, PARSERS } from "./targets.ts";

test.each(PARSERS)("damaged %s is read, or refused with a message", async (parser) => {
  const { sparquet, root } = workspace();
  const attempt = await openFuzzer(parser, sparquet, root);
  for (let seed = 1; seed <= 200; seed++) expect(await attempt(seed), `seed ${seed}`).toBeUndefined();
});
