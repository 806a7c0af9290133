// What can be generated. `{kind}` is a hole for an expression, a constant or a choice of that name, `{u.kind}` reads
// the second table, and the `{T}` of one template are all of one kind. `(a|b)(` is a choice of function names.
import { list } from "./values.ts";

export const CHOICES: Readonly<Record<string, readonly string[]>> = {
  whole: list("int ¦ int ¦ long ¦ long ¦ short ¦ byte"),
  exact: list("whole ¦ dec ¦ wide"),
  num: list("whole ¦ whole ¦ dec ¦ wide ¦ double ¦ double ¦ float"),
  text: list("str ¦ str ¦ str ¦ numeral ¦ when"),
  time: list("date ¦ ts ¦ ts ¦ ntz"),
  array: list("ints ¦ strs ¦ doubles"),
  atom: list("num ¦ num ¦ text ¦ text ¦ time ¦ bool ¦ bin ¦ span"),
  sortable: list("atom ¦ atom ¦ atom ¦ atom ¦ array ¦ struct"),
  any: list("sortable ¦ sortable ¦ sortable ¦ sortable ¦ sortable ¦ map ¦ months"),
  key: list("whole ¦ str ¦ date ¦ dec ¦ bool ¦ ts"),
  expression:
    list(`bool ¦ bool ¦ int ¦ int ¦ int ¦ long ¦ long ¦ double ¦ dec ¦ wide ¦ str ¦ str ¦ str ¦ str ¦ date ¦ ts ¦ ts
    array ¦ array ¦ any ¦ outermost ¦ outermost ¦ outermost`),
};

/** For a result of any kind. */
export const GENERIC = list(`
  (coalesce|ifnull|nvl)({T}, {T}) ¦ if({bool}, {T}, {T}) ¦ nvl2({any}, {T}, {T}) ¦ CASE WHEN {bool} THEN {T} END
  CASE WHEN {bool} THEN {T} WHEN {bool} THEN {T} ELSE {T} END ¦ CASE {int} WHEN {whole} THEN {T} ELSE {T} END
  (get|try_element_at|element_at)(array({T}, {T}), {count}) ¦ named_struct('x', {T}, 'y', {any}).x`);

export const TEMPLATES: Readonly<Record<string, readonly string[]>> = {
  bool: list(`
    ({T} {compare} {T}) ¦ ({T} {compare} {T}) ¦ ({num} {compare} {num}) ¦ ({time} {compare} {time}) ¦ ({numeral} {compare} {num})
    ({when} {compare} {time}) ¦ ({bool} AND {bool}) ¦ ({bool} OR {bool}) ¦ (NOT {bool}) ¦ (! {bool}) ¦ (isnull|isnotnull)({any})
    isnan({double}) ¦ ({T} {negation} IN ({T}, {T})) ¦ ({num} {negation} IN (1, 2.5, {n})) ¦ ({str} IN ('a', 'abc', NULL))
    ({T} {negation} BETWEEN {T} AND {T}) ¦ ({str} {negation} LIKE {like}) ¦ ({str} ILIKE {like}) ¦ ({str} RLIKE {regex})
    (regexp|regexp_like)({text}, {regex}) ¦ (contains|startswith|endswith)({str}, {piece}) ¦ (contains|startswith|endswith)({text}, {str})
    array_contains({ints}, {whole}) ¦ array_contains({doubles}, {double}) ¦ arrays_overlap({strs}, {strs}) ¦ map_contains_key({map}, {str})
    (exists|forall)({ints}, x -> x > {int}) ¦ boolean({num}) ¦ TRY_CAST({numeral} AS BOOLEAN) ¦ ({T} IS DISTINCT FROM {T})`),
  byte: list("{cast}({num} AS TINYINT) ¦ ({byte} {arithmetic} {byte}) ¦ abs({byte}) ¦ (round|bround)({byte}, {n})"),
  short: list("{cast}({num} AS SMALLINT) ¦ ({short} {arithmetic} {byte}) ¦ (- {short}) ¦ (~ {short})"),
  int: list(`
    ({int} {arithmetic} {int}) ¦ ({int} {arithmetic} {short}) ¦ ({int} {bitwise} {int}) ¦ (~ {int}) ¦ (- {int}) ¦ abs({int})
    (mod|pmod|try_add|try_subtract|try_multiply|greatest|least|nullif)({int}, {int}) ¦ (round|bround)({int}, {n}) ¦ int({num})
    {cast}({numeral} AS INT) ¦ int({bool}) ¦ (length|char_length|ascii)({text}) ¦ length({bin}) ¦ instr({str}, {piece})
    locate({piece}, {str}, {n}) ¦ locate({str}, {text}) ¦ hash({sortable}) ¦ hash({atom}, {atom}) ¦ (size|array_size)({array}) ¦ size({map})
    (year|quarter|month|day|dayofmonth|dayofweek|dayofyear|weekday|weekofyear)({time}) ¦ (year|dayofweek|weekofyear)({when})
    (hour|minute|second)({time}) ¦ extract({part} FROM {time}) ¦ date_part('{part}', {time}) ¦ (datediff|date_diff)({time}, {time})
    (array_max|array_min)({ints}) ¦ (get|element_at|try_element_at)({ints}, {n}) ¦ element_at({map}, {str}) ¦ {map}[{piece}] ¦ {struct}.a
    aggregate({ints}, 0, (total, x) -> total + x) ¦ aggregate({strs}, {int}, (total, x) -> length(x), total -> -total)
    if({int} = 1000, raise_error('stop'), {int})`),
  long: list(`
    ({long} {arithmetic} {whole}) ¦ ({exact} div {exact}) ¦ ({long} {bitwise} {whole}) ¦ abs({long}) ¦ (- {long}) ¦ bigint({num})
    (mod|pmod|try_add|try_subtract|try_multiply|greatest|least)({long}, {whole}) ¦ (round|bround)({long}, {n}) ¦ {cast}({numeral} AS BIGINT)
    (ceil|ceiling|floor)({double}) ¦ xxhash64({sortable}) ¦ crc32({bin}) ¦ crc32({str}) ¦ (unix_seconds|unix_millis|unix_micros)({ts})
    (unix_timestamp|to_unix_timestamp)({time}) ¦ (unix_timestamp|to_unix_timestamp)({when}, {parsed}) ¦ bigint({ts})
    array_position({ints}, {int}) ¦ array_position({strs}, {str}) ¦ timestampdiff({step}, {ts}, {ts})`),
  float: list(
    "float({num}) ¦ ({float} {arithmetic} {float}) ¦ abs({float}) ¦ {cast}({numeral} AS FLOAT) ¦ (round|bround)({float}, {n})",
  ),
  double: list(`
    ({double} {arithmetic} {num}) ¦ ({whole} / {whole}) ¦ ({num} / {double}) ¦ try_divide({double}, {num}) ¦ (abs|sqrt|sign|signum)({double})
    (sqrt|sign)({num}) ¦ (round|bround)({double}, {n}) ¦ (nanvl|pmod|greatest|least|nullif)({double}, {double}) ¦ double({num}) ¦ (- {double})
    {cast}({numeral} AS DOUBLE) ¦ months_between({time}, {time}) ¦ months_between({ts}, {ts}, false) ¦ double({ts}) ¦ (array_max|array_min)({doubles})`),
  dec: list(`
    ({dec} {arithmetic} {dec}) ¦ ({dec} {arithmetic} {whole}) ¦ ({dec} / {exact}) ¦ (abs|ceil|floor|round)({dec}) ¦ (- {dec})
    (round|bround|ceil|floor)({dec}, {n}) ¦ {cast}({num} AS {precision}) ¦ {cast}({numeral} AS {precision}) ¦ decimal({num})
    extract(SECOND FROM {ts}) ¦ (pmod|greatest|least)({dec}, {exact})`),
  wide: list(`
    ({wide} {arithmetic} {exact}) ¦ ({exact} / {wide}) ¦ (try_add|try_subtract|try_multiply|try_divide|pmod|coalesce)({wide}, {exact})
    (round|bround)({wide}, {n}) ¦ (ceil|floor|abs)({wide})`),
  str: list(`
    (upper|lower|initcap|trim|ltrim|rtrim|reverse)({str}) ¦ (upper|lower|initcap|trim|ltrim|rtrim|reverse)({text}) ¦ concat({text}, {str})
    ({str} || {key}) ¦ concat_ws({piece}, {str}, {strs}, {text}) ¦ (substr|substring)({str}, {n}) ¦ (substr|substring)({text}, {n}, {n})
    substring({str}, {int}, {int}) ¦ (left|right|repeat)({str}, {n}) ¦ (left|right)({text}, {int}) ¦ (lpad|rpad)({str}, {n}, {piece}) ¦ (lpad|rpad)({text}, {n})
    trim(BOTH {piece} FROM {str}) ¦ trim(LEADING {str} FROM {text}) ¦ replace({str}, {piece}, {piece}) ¦ replace({text}, {str}) ¦ translate({text}, {str}, {piece})
    substring_index({str}, {piece}, {n}) ¦ split_part({str}, {piece}, {n}) ¦ regexp_extract({text}, {regex}) ¦ regexp_extract({str}, {regex}, 0)
    regexp_replace({str}, {regex}, {replacement}) ¦ string({key}) ¦ string({time}) ¦ string({wide}) ¦ string({span}) ¦ string({map}) ¦ string({struct})
    (md5|sha1|base64|hex)({str}) ¦ (md5|sha1|base64|hex)({bin}) ¦ sha2({str}, 256) ¦ sha2({bin}, 512) ¦ hex({whole}) ¦ typeof({any})
    decode({bin}, 'ISO-8859-1') ¦ decode(encode({str}, 'UTF-16'), 'UTF-16') ¦ decode({int}, 1, {str}, 2, 'two', {str}) ¦ format_number({exact}, {n})
    format_string('%s|%5d|%-4s|', {str}, {int}, {bool}) ¦ date_format({time}, {shown}) ¦ from_unixtime({int}) ¦ from_unixtime({int}, {shown})
    array_join({strs}, {piece}) ¦ array_join({strs}, {piece}, {str}) ¦ get_json_object({json}, {path}) ¦ {struct}.b ¦ (greatest|least|nullif)({str}, {text})`),
  json: list("to_json({struct}) ¦ to_json({map}) ¦ to_json(named_struct('a', {key}, 'b', {time})) ¦ to_json({strs})"),
  numeral: list("string({exact})"),
  when: list("string({time})"),
  bin: list(
    "encode({str}, {charset}) ¦ unhex({numeral}) ¦ unbase64(base64({bin})) ¦ concat({bin}, {bin}) ¦ substring({bin}, {n}, {n}) ¦ binary({str})",
  ),
  date: list(`
    (date_add|date_sub|dateadd|add_months)({date}, {n}) ¦ (date_add|date_sub|add_months)({time}, {short}) ¦ ({date} + {n}) ¦ ({date} - {months})
    last_day({time}) ¦ next_day({date}, {weekday}) ¦ trunc({date}, {unit}) ¦ (date|to_date)({time}) ¦ (date|to_date|try_to_date)({when})
    (to_date|try_to_date)({when}, {parsed}) ¦ make_date({short}, {count}, {byte}) ¦ (greatest|least)({date}, {date})`),
  ts: list(`
    ({ts} + {span}) ¦ ({ts} - {months}) ¦ ({date} + {span}) ¦ date_trunc({unit}, {time}) ¦ (from_utc_timestamp|to_utc_timestamp)({ts}, {zone})
    (timestamp|to_timestamp|try_to_timestamp)({when}) ¦ (to_timestamp|try_to_timestamp)({when}, {parsed}) ¦ timestamp({time})
    (timestamp_seconds|timestamp_millis|timestamp_micros)({int}) ¦ timestamp_micros({long}) ¦ timestamp_seconds({dec}) ¦ timestamp({dec})
    make_timestamp(2024, 3, 10, {count}, 30, {dec}) ¦ make_timestamp({short}, 11, 3, 1, 30, 0, {zone}) ¦ dateadd({step}, {n}, {ts})`),
  ntz: list(
    "to_timestamp_ntz({when}) ¦ to_timestamp_ntz({when}, {parsed}) ¦ CAST({time} AS TIMESTAMP_NTZ) ¦ ({ntz} + {span}) ¦ ({ntz} + {months})",
  ),
  span: list("({time} - {time}) ¦ ({span} + {span}) ¦ ({span} * {dec}) ¦ ({span} / {int}) ¦ (- {span}) ¦ abs({span})"),
  months: list("({months} - {months}) ¦ ({months} * {byte}) ¦ ({months} / {dec})"),
  ints: list(`
    array({int}, {int}) ¦ (array_compact|array_distinct|array_sort|sort_array|reverse)({ints}) ¦ sort_array({ints}, false)
    (array_except|array_intersect|array_union|concat)({ints}, {ints}) ¦ array_remove({ints}, {int}) ¦ slice({ints}, {n}, {count})
    sequence({n}, {n}) ¦ sequence(0, {byte}, 40) ¦ flatten(array({ints}, {ints})) ¦ map_values({map}) ¦ filter({ints}, x -> x {compare} {int})
    transform({ints}, (x, at) -> x + at) ¦ transform({strs}, x -> length(x) + {int})`),
  strs: list(`
    array({str}, {text}) ¦ split({str}, {regex}) ¦ split({text}, {regex}, {n}) ¦ regexp_extract_all({text}, {regex}) ¦ map_keys({map})
    (array_compact|array_distinct|array_sort|sort_array)({strs}) ¦ (array_except|array_intersect|array_union)({strs}, {strs})
    CAST({ints} AS ARRAY<STRING>) ¦ transform({strs}, x -> concat(x, {str}))`),
  doubles: list(`
    array({double}, {num}) ¦ (array_distinct|array_sort|sort_array)({doubles}) ¦ (array_except|array_intersect|array_union)({doubles}, {doubles})
    array_remove({doubles}, {double})`),
  map: list(`
    map('k', {int}, nvl({str}, 'a'), {int}) ¦ map_concat({map}, map('z', {int})) ¦ map_from_entries(map_entries({map}))
    map_from_arrays(array('a', 'b'), array({int}, {int})) ¦ from_json({json}, 'MAP<STRING,INT>')`),
  struct: list(
    "named_struct('a', {int}, 'b', {str}) ¦ from_json({json}, 'a INT, b STRING') ¦ struct({int} AS a, {text} AS b)",
  ),

  // These stand only outermost: their last digits may differ, or their type depends on the mode, or they are rare.
  outermost: list(`
    (exp|ln|log|log10|log2)({num}) ¦ (pow|power|log)({num}, {num}) ¦ ({numeral} {arithmetic} {num}) ¦ (coalesce|greatest)({num}, {num})
    coalesce({numeral}, {num}) ¦ coalesce({time}, {time}) ¦ array({num}, {num}) ¦ arrays_zip(array_compact({ints}), reverse({strs})) ¦ map_entries({map})
    string({any}) ¦ to_json(array({any})) ¦ format_number({num}, {count}) ¦ format_string('%.2f %e', {double}, {double})
    from_json({json}, 'a DOUBLE, c ARRAY<INT>, d STRUCT<a: DECIMAL(5,1)>') ¦ {cast}({atom} AS {precision}) ¦ sequence({date}, {date}, INTERVAL 900 YEARS)
    (to_date|to_timestamp|to_timestamp_ntz|unix_timestamp)({time}, {parsed})
    (try_add|try_subtract)({time}, {span}) ¦ try_divide({num}, {num}) ¦ (abs|round|ceil|sqrt)({numeral}) ¦ (length|upper|reverse)({key})
    (sin|cos|tan|atan|cbrt|expm1|log1p|degrees|radians|rint|tanh)({double}) ¦ (shiftleft|shiftright|shiftrightunsigned)({whole}, {int})
    (bit_count|bin|negative|positive)({whole}) ¦ (bit_length|octet_length|soundex|btrim|url_encode|mask)({str}) ¦ (levenshtein|find_in_set)({str}, {text})
    overlay({str}, {piece}, {n}, {n}) ¦ conv({numeral}, 10, 16) ¦ chr({whole}) ¦ elt({count}, {str}, {text}, {str}) ¦ try_mod({num}, {num})
    (regexp_count|regexp_instr|regexp_substr)({text}, {regex}) ¦ width_bucket({num}, 0, 20, {count}) ¦ str_to_map({str}) ¦ to_char({dec}, 'S999,990.00')
    (array_append|array_prepend)({ints}, {int}) ¦ array_insert({ints}, {n}, {int}) ¦ array_repeat({any}, {n}) ¦ zip_with({ints}, {strs}, (x, y) -> concat(x, y))
    (map_filter|transform_values)({map}, (x, y) -> y > {int}) ¦ (dayname|monthname|unix_date)({date}) ¦ convert_timezone({zone}, {zone}, {ntz})
    make_dt_interval({short}, {int}, {n}, {dec}) ¦ make_ym_interval({int}, {n}) ¦ (json_array_length|json_object_keys)({json}) ¦ to_csv({struct})`),

  aggregate: list(`
    count(*) ¦ count({any}) ¦ count(DISTINCT {sortable}) ¦ count(DISTINCT {key}, {key}) ¦ sum(DISTINCT {exact}) ¦ sort_array(collect_set({key}))
    sort_array((collect_list|array_agg)({key})) ¦ median({num}) ¦ percentile({num}, {fraction}) ¦ percentile_approx({whole}, {fraction}) ¦ mode({key}, true)
    listagg({str}, {piece}) WITHIN GROUP (ORDER BY id {direction}) ¦ (min_by|max_by)({any}, id) ¦ approx_count_distinct({atom})
    {running} ¦ {running} ¦ {running} ¦ {running} ¦ {running} ¦ {running} FILTER (WHERE {bool}) ¦ {running} FILTER (WHERE {bool})`),
  running: list(`
    (sum|avg|mean|try_sum)({exact}) ¦ (sum|avg)({num}) ¦ (min|max)({key}) ¦ (min|max)({sortable}) ¦ count({any}) ¦ count_if({bool})
    (bool_and|bool_or)({bool}) ¦ (stddev|stddev_pop|stddev_samp|variance|var_pop|var_samp)({short}) ¦ (bit_or|bit_xor)({whole})`),
  window: list(`
    (rank|dense_rank|percent_rank|cume_dist)() OVER ({partition} ORDER BY {sortable} {direction})
    row_number() OVER ({partition} ORDER BY {sortable} {direction}, id) ¦ ntile({count}) OVER ({partition} ORDER BY id {direction})
    (lag|lead)({T}, {n}, {T}) OVER ({partition} ORDER BY id) ¦ (lag|lead)({any}) {nulls} OVER ({partition} ORDER BY k, id)
    (first|last|first_value|last_value|any_value)({any}) {nulls} OVER ({partition} ORDER BY id ROWS BETWEEN {before} AND {after})
    nth_value({any}, {count}) {nulls} OVER ({partition} ORDER BY id) ¦ collect_list({key}) OVER ({partition} ORDER BY id DESC)
    {running} OVER ({partition}) ¦ {running} OVER ({partition} ORDER BY {key} {direction})
    {running} OVER ({partition} ORDER BY id ROWS BETWEEN {before} AND {after})
    {running} OVER ({partition} ORDER BY k {direction} RANGE BETWEEN {before} AND {after})`),
  query: list(`
    SELECT g, {aggregate}, {aggregate}, {aggregate} FROM $t GROUP BY g ¦ SELECT {aggregate}, {aggregate}, {aggregate} FROM $t WHERE {bool}
    SELECT {sortable} AS x, {aggregate}, {aggregate} FROM $t GROUP BY ALL ¦ SELECT k, {aggregate} FROM $t GROUP BY k HAVING count({any}) > 1
    SELECT g, k, grouping(g), grouping_id(), {aggregate} FROM $t GROUP BY {grouping} ¦ SELECT DISTINCT {sortable}, g FROM $t
    SELECT id, {window}, {window}, {window} FROM $t ¦ SELECT id, {window}, {window} FROM $t WHERE {bool} ¦ SELECT id, {window}, {window} FROM $t
    SELECT * FROM (SELECT id, row_number() OVER ({partition} ORDER BY {key} {direction}, id) AS r FROM $t) WHERE r <= {count}
    SELECT g, sum(count(*)) OVER (ORDER BY g {direction}), {aggregate} FROM $t GROUP BY g
    SELECT id, u_id FROM $t {join} JOIN $u ON {T} = {u.T} ¦ SELECT id, u_id FROM $t {join} JOIN $u ON {T} <=> {u.T} AND {bool}
    SELECT id, u_id, {any} FROM $t {join} JOIN $u ON k = u_k AND {u.bool} WHERE {bool} ¦ SELECT id, u_id FROM $t {join} JOIN $u ON {num} {compare} {u.num}
    SELECT u_g, {aggregate} FROM $t {join} JOIN $u ON g = u_g AND id = u_id GROUP BY u_g ¦ SELECT id FROM $t LEFT {half} JOIN $u ON k = u_k AND {T} {compare} {u.T}
    SELECT * FROM (SELECT k, {any} AS x FROM $t) {join} JOIN (SELECT u_k AS k, u_id FROM $u) USING (k)
    SELECT id FROM $t WHERE {T} {negation} IN (SELECT {u.T} FROM $u WHERE {u.bool}) ¦ SELECT id FROM $t WHERE {bool} OR k {negation} IN (SELECT u_k FROM $u WHERE u_g = g)
    SELECT id FROM $t WHERE {negation} EXISTS (SELECT 1 FROM $u WHERE u_k {compare} k AND {u.bool})
    SELECT id, (SELECT {u.running} FROM $u WHERE u_k = k) FROM $t ¦ SELECT id FROM $t WHERE {T} >= (SELECT min({u.T}) FROM $u)
    SELECT id, x FROM $t, LATERAL (SELECT {u.any} AS x FROM $u WHERE u_g = g)
    SELECT {T} FROM $t {set} SELECT {u.T} FROM $u ¦ SELECT g, {num} FROM $t {set} SELECT u_g, {u.num} FROM $u ¦ SELECT k FROM $t {set} SELECT u_k FROM $u
    SELECT id, {any} FROM $t ORDER BY {sortable} {direction}, id LIMIT {count} OFFSET {count}
    WITH w AS (SELECT id, k, {key} AS x FROM $t) SELECT a.id, b.x FROM w a {join} JOIN w b ON a.k = b.id
    SELECT id, (explode|explode_outer|posexplode)({array}) FROM $t ¦ SELECT id, x, y FROM $t LATERAL VIEW OUTER explode({map}) v AS x, y
    SELECT id, inline(array({struct}, {struct})) FROM $t ¦ SELECT id, stack(2, {str}, id, {str}) FROM $t ¦ SELECT id, json_tuple({json}, 'a', 'b', 'c') FROM $t
    SELECT * FROM (SELECT g, k, {exact} AS x FROM $t) PIVOT ((sum|max|count)(x) FOR k IN (1, 2, 9))
    SELECT * FROM (SELECT id, {T} AS x, {T} AS y FROM $t) UNPIVOT (v FOR c IN (x, y))`),
};
