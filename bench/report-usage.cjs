// Preloaded into each timed process: it tells the harness, on descriptor 3, what the process used.
const { readFileSync, writeSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => {
    const usage = process.resourceUsage();
    // On Linux a child's maxRSS starts at its parent's.
    if (process.platform === "linux")
      usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]);
    if (process.platform === "linux")
      usage.bytesRead = Number(/rchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))[1]);
    writeSync(3, JSON.stringify(usage));
  });
}
