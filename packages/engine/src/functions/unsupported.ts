import { fail, notSupported } from "../errors/sparquet-error.ts";
import { didYouMean, quoteName } from "../errors/suggest.ts";

/** The rare functions of Spark 4.1. One that the registry has never comes here. */
const RARE_FUNCTIONS = `
  approx_top_k approx_top_k_accumulate approx_top_k_combine approx_top_k_estimate bitmap_and_agg bitmap_bit_position
  bitmap_bucket_number bitmap_construct_agg bitmap_count bitmap_or_agg collations count_min_sketch current_catalog
  current_time current_user from_avro from_protobuf hll_sketch_agg hll_sketch_estimate hll_union hll_union_agg
  input_file_block_length input_file_block_start input_file_name java_method kll_merge_agg_bigint
  kll_merge_agg_double kll_merge_agg_float kll_sketch_agg_bigint kll_sketch_agg_double kll_sketch_agg_float
  kll_sketch_get_n_bigint kll_sketch_get_n_double kll_sketch_get_n_float kll_sketch_get_quantile_bigint
  kll_sketch_get_quantile_double kll_sketch_get_quantile_float kll_sketch_get_rank_bigint kll_sketch_get_rank_double
  kll_sketch_get_rank_float kll_sketch_merge_bigint kll_sketch_merge_double kll_sketch_merge_float
  kll_sketch_to_string_bigint kll_sketch_to_string_double kll_sketch_to_string_float make_time python_worker_logs
  reflect schema_of_avro sentences session_user spark_partition_id sql_keywords st_asbinary st_geogfromwkb
  st_geomfromwkb st_setsrid st_srid theta_difference theta_intersection theta_intersection_agg theta_sketch_agg
  theta_sketch_estimate theta_union theta_union_agg time time_diff time_trunc to_avro to_protobuf to_time
  try_reflect try_to_time user version`;

export function unknownFunction(name: string, known: readonly string[]): never {
  if (RARE_FUNCTIONS.trim().split(/\s+/).includes(name.toLowerCase())) notSupported(`The function ${quoteName(name)}`);
  return fail("UNRESOLVED_ROUTINE", `There is no function ${quoteName(name)}.`, didYouMean(name, known));
}
