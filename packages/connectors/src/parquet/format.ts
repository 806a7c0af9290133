import { fail, notSupported } from "@sparquet/engine";
import type { FileFormat } from "../files/format.ts";
import { flag, oneOf, readOptions } from "../options.ts";
import { Codec } from "./constants.ts";
import type { RowGroupPart } from "./read/decoder.ts";
import type { ParquetEncoding } from "./write/encoder.ts";
import { layoutOfSchema } from "./write/schema.ts";

const OPTIONS = {
  mergeSchema: flag,
  compression: oneOf("snappy", "none", "uncompressed", "gzip", "zstd", "brotli", "lz4", "lz4_raw", "lzo"),
  "parquet.writer.version": oneOf("v1", "v2", "PARQUET_1_0", "PARQUET_2_0"),
};
const TUNING_OPTIONS = ["parquet.block.size", "parquet.page.size", "parquet.enable.dictionary"];
const CODEC_CONFIG = "spark.sql.parquet.compression.codec";

const WRITTEN_CODECS: Readonly<Record<string, { codec: number; suffix: string } | undefined>> = {
  none: { codec: Codec.none, suffix: "" },
  uncompressed: { codec: Codec.none, suffix: "" },
  snappy: { codec: Codec.snappy, suffix: ".snappy" },
  gzip: { codec: Codec.gzip, suffix: ".gz" },
  zstd: { codec: Codec.zstd, suffix: ".zstd" },
  brotli: { codec: Codec.brotli, suffix: ".br" },
  lz4: { codec: Codec.lz4, suffix: ".lz4hadoop" },
  lz4_raw: { codec: Codec.lz4Raw, suffix: ".lz4raw" },
};

export const parquet: FileFormat<null, RowGroupPart, ParquetEncoding> = {
  name: "parquet",
  optionNames: [...Object.keys(OPTIONS), ...TUNING_OPTIONS],

  async open({ storage, files, options, schema }, { execution }) {
    const { mergeSchema = false } = readOptions(options, OPTIONS);
    if (files.length === 0 && !schema) fail("UNABLE_TO_INFER_SCHEMA", "The Parquet files are all empty.");
    const { ParquetFiles } = await import("./read/file-set.ts");
    const parquetFiles = new ParquetFiles(storage, files, execution.settings);
    return parquetFiles.read(schema ?? (await parquetFiles.inferSchema(mergeSchema)));
  },

  openDecoder: async (_, storage) => (await import("./read/decoder.ts")).parquetDecoder(storage),

  planWrite(schema, options, { configs }) {
    const { compression, "parquet.writer.version": version } = readOptions(options, OPTIONS);
    const isVersion1 = version === "v1" || version === "PARQUET_1_0";
    const name = compression ?? OPTIONS.compression(configs.get(CODEC_CONFIG) ?? "snappy", CODEC_CONFIG);
    const { codec, suffix } =
      WRITTEN_CODECS[name] ?? notSupported(`Writing Parquet with ${name}`, "Use snappy or zstd.");
    // Refuses the types that Parquet cannot hold.
    layoutOfSchema(schema);
    return { extension: `${suffix}.parquet`, encoding: { schema, codec, isVersion1 } };
  },

  openEncoder: async (encoding) => (await import("./write/encoder.ts")).parquetEncoder(encoding),
};
