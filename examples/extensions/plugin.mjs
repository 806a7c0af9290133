// One of each kind of extension. Run it from this folder:
//   sparquet-local run pipeline.json --plugin plugin.mjs

/** @type {import("sparquet-local").Plugin} */
export default function register(sparquet) {
  sparquet.registerReader("squares", ({ options }) =>
    Array.from({ length: Number(options.count) }, (_, n) => ({ n, square: n * n, label: ` item ${n} ` })),
  );

  sparquet.registerWriter("console", (table, { path }) => {
    console.error(
      `${path}: ${table
        .toArray()
        .map((row) => row.label)
        .join(", ")}`,
    );
  });

  sparquet.registerTransformation("trim_all", {
    expand: (_step, columns) =>
      columns
        .filter(({ type }) => type === "string")
        .map(({ name }) => {
          const column = `\`${name.replaceAll("`", "``")}\``;
          return { type: "with_column", column: name, expression: `trim(${column})` };
        }),
  });

  sparquet.registerTransformation("shout", {
    keys: ["column"],
    map: (batch, { column }) => batch.toArray().map((row) => ({ ...row.toJSON(), [column]: `${row[column]}!` })),
  });

  sparquet.registerValidator("not_negative", {
    keys: ["column"],
    failsWhere: ({ column }) => `${column} < 0`,
  });

  sparquet.registerValidator("ascending", {
    keys: ["column"],
    check(table, { column }) {
      const values = [...table.getChild(column)];
      const failedCount = values.filter((value, row) => value < values[row - 1]).length;
      return { passed: failedCount === 0, failedCount, message: `${column} goes down ${failedCount} times.` };
    },
  });
}
