// Preloaded into each timed process: it tells the harness, on descriptor 3, what the process used.
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));
}
