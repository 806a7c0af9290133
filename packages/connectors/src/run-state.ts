import type { Execution } from "@sparquet/engine";
import type { ConnectorContext } from "./connector.ts";

/** Gives each run a value of its own, which lasts as long as the run does. */
export function perRun<T>(create: () => T): (context: ConnectorContext) => T {
  const values = new WeakMap<Execution, T>();
  return ({ execution }) => {
    const value = values.get(execution) ?? create();
    values.set(execution, value);
    return value;
  };
}
