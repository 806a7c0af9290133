import { dirname, resolve } from "node:path";
import { didYouMean, quoteName } from "@sparquet/engine";
import { checked } from "../document/check.ts";
import { loadFile } from "../document/load.ts";
import { type Parameters, parametersAt } from "../document/parameters.ts";
import { Place } from "../document/place.ts";
import { checkConfig } from "../run/configs.ts";
import type { Redirect } from "../run/formats.ts";
import { redirectBy, type Target } from "./redirect.ts";
import { configDocument } from "./schema.ts";

/** A config file under one profile, with its paths made absolute. */
export interface Config {
  readonly warehouse?: string;
  readonly params?: Parameters;
  readonly configs?: Readonly<Record<string, string>>;
  readonly plugins?: readonly string[];
  readonly redirect?: Redirect;
}

export async function loadConfig(file: string, profile?: string): Promise<Config> {
  const root = Place.root(await loadFile(file, { parameters: {}, workingDirectory: ".", differs: () => {} }));
  checked(configDocument, root);
  const layers = profile === undefined ? [root] : [root, profileAt(root.at("profiles"), profile)];
  const entries = (key: string): [string, Place][] => layers.flatMap((layer) => layer.at(key).entries());
  const local = ({ text }: Place): string => (text.includes("://") ? text : resolve(dirname(file), text));
  const targets = (key: string): [string, Target][] =>
    entries(key).map(([from, to]) => [
      from,
      {
        path: local(typeof to.value === "string" ? to : to.at("path")),
        format: to.at("format").isSet ? to.at("format").text.toLowerCase() : undefined,
        options: new Map(
          to
            .at("options")
            .entries()
            .map(([name, value]) => [name.toLowerCase(), value.isSet ? value.text : null]),
        ),
      },
    ]);
  for (const [name, value] of entries("configs")) value.check(() => checkConfig(name, value.text));
  const warehouse = layers.map((layer) => layer.at("warehouse")).findLast((place) => place.isSet);
  return {
    warehouse: warehouse && local(warehouse),
    params: Object.assign({}, ...layers.map((layer) => parametersAt(layer.at("params")))),
    configs: Object.fromEntries(entries("configs").map(([name, { text }]) => [name, text])),
    plugins: [...new Set(entries("plugins").map(([, place]) => local(place)))],
    redirect: redirectBy(targets("tables"), targets("paths")),
  };
}

function profileAt(profiles: Place, name: string): Place {
  if (profiles.at(name).isSet) return profiles.at(name);
  const known = profiles.entries().map(([key]) => key);
  return profiles.fail(`There is no profile ${quoteName(name)}.`, didYouMean(name, known), "INVALID_CONFIG");
}
