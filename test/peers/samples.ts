import { parseSchema, toExact } from "@sparquet/engine";

const mixed = (i, bits) => toExact(BigInt.asIntN(bits, BigInt(i) ** 3n * 0x9e3779b97f4a7c15n));
const MICROS_2024 = 1_704_067_200_000_000;

/** Every type, in columns that between them take each encoding, and fall back from a dictionary midway. */
const COLUMNS = {
  "id bigint": (i) => i,
  "flag boolean": (i) => i % 3 === 0,
  "tiny tinyint": (i) => (i % 256) - 128,
  "small smallint": (i) => (i % 65_536) - 32_768,
  "any_int int": (i) => mixed(i, 32),
  "any_long bigint": (i) => mixed(i, 64),
  "late bigint": (i) => (i < 40_000 ? i % 7 : mixed(i, 41)),
  "sorted int": (i) => i >> 10,
  "single float": (i) => (i === 50_001 ? Number.NaN : i / 4),
  "double double": (i) => (i - 100) / 7,
  "few string": (i) => `é${i % 40}`,
  "many string": (i) => `${i} is text that compresses`,
  "bytes binary": (i) => Uint8Array.of(i, 255),
  "day date": (i) => i - 20_000,
  "at timestamp": (i) => MICROS_2024 + mixed(i, 44),
  "local timestamp_ntz": (i) => MICROS_2024 + i,
  "d9 decimal(9,2)": (i) => mixed(i, 29),
  "d18 decimal(18,3)": (i) => mixed(i, 59),
  "d19 decimal(19,2)": (i) => mixed(i, 64),
  "d38 decimal(38,9)": (i) => toExact(BigInt(mixed(i, 64)) * 10n ** 19n),
  "list array<int>": (i) => [i, null, -i].slice(0, i % 4),
  "pairs map<string,bigint>": (i) => [["k", i]],
  "record struct<a:int,b:array<string>>": (i) => [i % 5 ? i : null, [`s${i % 9}`]],
  "empty int": () => null,
};

export const schema = parseSchema(Object.keys(COLUMNS).join(", "));

export const rows = Array.from({ length: 70_000 }, (_, i) =>
  Object.values(COLUMNS).map((valueAt, column) => (column > 0 && (i + column) % 29 === 0 ? null : valueAt(i))),
);

export const CODECS = ["none", "snappy", "gzip", "zstd", "brotli", "lz4", "lz4_raw"];

const spelt = (row) =>
  JSON.stringify(row, (_, value) => (typeof value === "bigint" || Number.isNaN(value) ? `${value}` : value));
const expected = rows.map(spelt);

/** The first of the rows that differs from the sample's row of its `id`. */
export const firstDifference = (found) => found.find((row) => spelt(row) !== expected[row[0]]);
