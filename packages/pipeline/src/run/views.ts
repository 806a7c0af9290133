import type { Views } from "@sparquet/connectors";
import type { Table } from "@sparquet/engine";

type HeldTable = Table & { release(): void };

export class SessionViews implements Views {
  private readonly tables = new Map<string, HeldTable>();
  private readonly replaced: HeldTable[] = [];

  get(name: string): Table | undefined {
    return this.tables.get(name.toLowerCase());
  }

  set(name: string, table: HeldTable): void {
    const previous = this.tables.get(name.toLowerCase());
    if (previous) this.replaced.push(previous);
    this.tables.set(name.toLowerCase(), table);
  }

  names(): string[] {
    return [...this.tables.keys()];
  }

  /** Called between runs, since a run may still read the view that it replaces. */
  releaseReplaced(): void {
    for (const table of this.replaced.splice(0)) table.release();
  }

  /** The engine frees the rows when it stops. */
  forget(): void {
    this.tables.clear();
  }
}
