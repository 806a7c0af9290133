import { frameOf, type Relation, scanOf, type Table } from "@sparquet/engine";
import { sourceAt } from "../document/syntax.ts";
import type { LocalBackend } from "./local-backend.ts";
import { SharedPass } from "./shared-pass.ts";
import type { Input, Venue } from "./venue.ts";

export function localVenue(backend: LocalBackend): Venue {
  const inputOf = (table: Table, rows: Relation): Input => ({
    rows,
    table,
    async count() {
      const kept = await backend.context.execution.countRows(table);
      const records = table.recordCount ?? kept;
      return { records, dropped: records - kept };
    },
  });
  return {
    backend,
    targetAt(destination) {
      const target = backend.formats.redirect(sourceAt(destination));
      destination.at("format").check(() => backend.formats.require(target.format, "Writer"));
      return target;
    },
    open: async (source) => inputOf((await backend.open(source)) as Table, source),
    inject: async (table) => inputOf(table, { kind: "bound", frame: frameOf(scanOf(table)) }),
    passOver: (main, context) => SharedPass.over(main, backend, context),
  };
}
