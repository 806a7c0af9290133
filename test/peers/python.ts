import { execFileSync } from "node:child_process";

/** Runs Python source in a folder, with `request` bound to the given JSON, and gives the JSON that it prints last. */
export function python(source, cwd, request = null, variable = "PEERS_PYTHON") {
  const interpreter = process.env[variable];
  if (!interpreter) throw new Error(`Set ${variable} to a Python with the packages that .ci/run installs for it.`);
  const printed = execFileSync(interpreter, ["-c", `import json, sys\nrequest = json.load(sys.stdin)\n${source}`], {
    cwd,
    input: JSON.stringify(request),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return JSON.parse(printed.trim().split("\n").at(-1) || "null");
}
