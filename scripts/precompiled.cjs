// Loads the CLI's and the worker's bundle with the bytecode that the build saved, which halves a small run.
// On another Node or platform the bundle is compiled as usual: V8 may accept foreign bytecode, and then crash.
const { readFileSync, existsSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

// It is one function expression, in ASCII, which is quickest to read.
const filename = join(__dirname, "programs.js");
const cacheFile = join(__dirname, `programs-${process.version}-${process.platform}-${process.arch}.cache`);
const script = new Script(readFileSync(filename, "latin1"), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});
const bundle = { exports: {} };
script.runInThisContext()(bundle, require, filename);

module.exports = { programs: bundle.exports, script, cacheFile };
