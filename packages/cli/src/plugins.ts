import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Plugin, type Sparquet, SparquetError } from "@sparquet/pipeline";

/** `import()`, from outside the bundle: code that is loaded from saved bytecode cannot use its own. */
export type ImportModule = (url: string) => Promise<{ readonly default?: unknown }>;

export async function loadPlugins(
  files: readonly string[],
  sparquet: Sparquet,
  importModule: ImportModule,
): Promise<void> {
  for (const file of files) {
    try {
      const { default: plugin } = await importModule(pathToFileURL(resolve(file)).href);
      if (typeof plugin !== "function") throw new Error("its default export must be a function of the session");
      await (plugin as Plugin)(sparquet);
    } catch (error) {
      throw new SparquetError({
        errorClass: "EXTENSION_FAILED",
        message: `The plugin cannot be loaded: ${(error as Error).message}`,
        origin: file,
      });
    }
  }
}
