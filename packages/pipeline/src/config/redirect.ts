// Production's table names and paths, as local ones.
import type { Redirect } from "../run/formats.ts";

export interface Target {
  readonly path: string;
  readonly format?: string;
  /** Set over the pipeline's own. Null removes one. */
  readonly options: ReadonlyMap<string, string | null>;
}

type Mappings = readonly (readonly [from: string, to: Target])[];

/** These choose or merge rows. They outlive a change of format, which then honours them or refuses. */
const ABOUT_ROWS =
  /^(?:merge_.*|delete_.*|on|actions|query|replacewhere|partitionoverwritemode|.*asof|as-of-timestamp|snapshot-id|readchangefeed|(?:start|end)ing.*|pathglobfilter|modified(?:before|after))$/;

/** A spelling that missed its mapping would reach the real bucket. */
function oneSpelling(path: string): string {
  return path.replace(/^s3a?:/i, "s3:").replace(/\/+/g, "/");
}

/** The longest match wins, and of two equal ones the later. */
export function redirectBy(tables: Mappings, paths: Mappings): Redirect {
  const lengthOf = (from: string): number => oneSpelling(from).replace(/\*$/, "").length;
  const longestFirst = (mappings: Mappings): Mappings =>
    mappings.toReversed().sort(([a], [b]) => lengthOf(b) - lengthOf(a));
  const [byName, byPrefix] = [longestFirst(tables), longestFirst(paths)];
  const under = (target: Target, rest: string): Target => ({
    ...target,
    path: rest ? `${target.path.replace(/\/$/, "")}/${rest.replace(/^\/+/, "")}` : target.path,
  });

  function find(path: string): Target | undefined {
    const name = path.replaceAll("`", "").toLowerCase();
    for (const [from, target] of byName) {
      const wanted = from.toLowerCase();
      if (name === wanted) return target;
      if (wanted.endsWith(".*") && !/[/:]/.test(name) && name.startsWith(wanted.slice(0, -1)))
        return under(target, name.slice(wanted.length - 1).replaceAll(".", "/"));
    }
    for (const [from, target] of byPrefix) {
      // A prefix ends where a folder's name does: /mnt/raw is no prefix of /mnt/raw2.
      const [folder, own] = [oneSpelling(`${from}/`), oneSpelling(path)];
      if (oneSpelling(`${own}/`).startsWith(folder)) return under(target, own.slice(folder.length));
    }
    return undefined;
  }

  return (source) => {
    const target = source.format === "view" ? undefined : find(source.path);
    if (!target) return source;
    const { path, format = source.format } = target;
    const options = new Map(
      Object.entries(source.options).filter(([name]) => format === source.format || ABOUT_ROWS.test(name)),
    );
    const basePath = options.get("basepath");
    if (typeof basePath === "string") options.set("basepath", find(basePath)?.path ?? basePath);
    for (const [name, value] of target.options) {
      if (value === null) options.delete(name);
      else options.set(name, value);
    }
    return { ...source, format, path, options: Object.fromEntries(options) };
  };
}
