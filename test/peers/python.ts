import { execFileSync } from "node:child_process";

/** Runs Python source in a folder, with `request` bound to the given JSON, and gives the JSON that it prints last. */
export function python(source, cwd, request = null) {
  const interpreter = process.env.PEERS_PYTHON;
  if (!interpreter) throw new Error("Set PEERS_PYTHON to a Python that has pyarrow, deltalake 1.4.1 and pandas.");
  const printed = execFileSync(interpreter, ["-c", `import json, sys\nrequest = json.load(sys.stdin)\n${source}`], {
    cwd,
    input: JSON.stringify(request),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return JSON.parse(printed.trim().split("\n").at(-1) || "null");
}
