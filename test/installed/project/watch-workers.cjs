// Preloaded into the command line. Leaves a file once a worker thread reports on pieces that it has read.
const { writeFileSync } = require("node:fs");

process.on("worker", (worker) => {
  worker.on("message", (reply) => {
    if (reply.report?.piecesScanned > 0) writeFileSync("a-worker-worked", "");
  });
});
