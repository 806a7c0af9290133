import type { PieceWriter, SinkPlan } from "../io/sink.ts";
import type { SinkKind } from "./parts.ts";

/** Hands each piece's rows to a connector's writer. */
export const writeSink: SinkKind<SinkPlan> = {
  name: "write",
  async open({ writer: name, payload }, { written }, { code, settings, position }) {
    const writer = await code.writers[name](payload as never, settings);
    let current: PieceWriter | undefined;
    let rows = 0;
    return {
      push(batch) {
        current ??= writer.open(position.piece);
        current.write(batch);
        rows += batch.length;
      },
      drain: () => current?.drain?.(),
      async endPiece() {
        if (current) written.push({ piece: position.piece, rows, result: await current.close() });
        current = undefined;
        rows = 0;
      },
      abort: () => current?.abort(),
    };
  },
};
