import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Plugin, SparquetError } from "@sparquet/pipeline";

/** `import()`, from outside the bundle: code that is loaded from saved bytecode cannot use its own. */
export type ImportModule = (url: string) => Promise<{ readonly default?: unknown }>;

export function importPlugins(files: readonly string[], importModule: ImportModule): Promise<Plugin[]> {
  return Promise.all(
    files.map(async (file): Promise<Plugin> => {
      const reject = ({ message }: Error): never => {
        throw new SparquetError({
          errorClass: "EXTENSION_FAILED",
          message: `The plugin cannot be loaded: ${message}`,
          origin: file,
        });
      };
      const { default: plugin } = await importModule(pathToFileURL(resolve(file)).href).catch(reject);
      if (typeof plugin !== "function")
        return reject(new Error("its default export must be a function of the session"));
      return (sparquet) =>
        Promise.resolve(sparquet)
          .then(plugin as Plugin)
          .catch(reject);
    }),
  );
}
