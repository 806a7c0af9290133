/**
 * With every core at work, V8's optimizer takes its time from ours, and these settings save about a third of it.
 * They are the whole process's, so the library leaves them alone. A thread that starts later would not accept its
 * saved bytecode, so they are set once the workers run.
 */
export function tuneOptimizer(): void {
  // They were measured on Node 20's V8, and another may not know them.
  if (!process.versions.v8.startsWith("11.")) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-loop-peeling --no-concurrent-osr");
}
