// Emits the declarations, with relative paths in place of the workspace's package names, which no user has installed.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

export function emitDeclarations(out) {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json", "--outDir", out];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  const { paths } = JSON.parse(readFileSync("tsconfig.json", "utf8")).compilerOptions;
  for (const name of readdirSync(out, { recursive: true }).filter((own) => own.endsWith(".d.ts"))) {
    const pathTo = (alias) => relative(dirname(join("packages", name)), paths[alias][0]).replaceAll(sep, "/");
    const text = readFileSync(join(out, name), "utf8");
    writeFileSync(
      join(out, name),
      text.replace(/(?<=")@sparquet\/[^"]+/g, (alias) => `./${pathTo(alias)}`),
    );
  }
}
