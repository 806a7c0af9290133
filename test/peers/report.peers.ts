// The report in a real Chromium: the one in CHROMIUM, or else on the PATH.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../../packages/cli/test/project.ts";

const SCRIPT = "<script>document.title='ran'</script>";

test("the report shows data as text, loads nothing, and fits a phone", async () => {
  const { cli, root } = project({
    "a.json": `${JSON.stringify({ id: 1, [SCRIPT]: `${SCRIPT}<img src=x>` })}\n`.repeat(2),
    "p.json": {
      name: `</title>${SCRIPT}`,
      input: { format: "json", path: "a.json" },
      transformations: [
        {
          type: "join",
          with: { format: "json", path: "a.json" },
          with_transformations: [{ type: "select", columns: ["id"] }],
          on: "id",
        },
      ],
      validations: { rules: [{ type: "unique", column: "id", name: SCRIPT }] },
      output: { format: "parquet", path: "out" },
    },
  });
  expect(cli("run", "p.json", "--report", "run.html").stderr).toContain("VALIDATION_FAILED");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(join(root, "run.html")).href;
  await page.goto(url);

  expect(requests).toEqual([url]);
  expect(await page.title()).toBe(`</title>${SCRIPT}`);
  expect(await page.locator("script, img").count()).toBe(0);
  expect(await page.locator(".rule th").allTextContents()).toContain(SCRIPT);
  expect(await page.locator(".rule td").allTextContents()).toContain(`${SCRIPT}<img src=x>`);
  expect(await page.locator(".multiplied .note").textContent()).toContain("multiplied its left rows by 2");
  await page.locator("summary").first().click();
  expect(await page.locator("details[open]").innerText()).toContain(SCRIPT);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(360);
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
});
