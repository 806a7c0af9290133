// The values that generated SQL is made of, as SQL text. Lists are separated by " ¦ ".

export const list = (text: string): string[] => text.trim().split(/\s*¦\s*|\n\s*/);

export interface ColumnKind {
  readonly type: string;
  readonly usual: readonly string[];
  /** Limits and oddities. An expression fails if one row does, so most columns have few of these. */
  readonly edges: readonly string[];
}

const kind = (type: string, usual: string, edges: string): ColumnKind => ({
  type,
  usual: list(usual),
  edges: list(edges),
});

export const COLUMN_KINDS: Readonly<Record<string, ColumnKind>> = {
  bool: kind("BOOLEAN", "true ¦ false", "boolean(NULL)"),
  byte: kind("TINYINT", "1Y ¦ 2Y ¦ -3Y ¦ 7Y", "0Y ¦ 127Y ¦ -128Y"),
  short: kind("SMALLINT", "1S ¦ -2S ¦ 30S ¦ 99S", "0S ¦ 32767S ¦ -32768S"),
  int: kind("INT", "1 ¦ 2 ¦ 3 ¦ -1 ¦ -7 ¦ 10 ¦ 25 ¦ 1000", "0 ¦ 2147483647 ¦ -2147483648 ¦ 65536 ¦ 46341"),
  long: kind(
    "BIGINT",
    "1L ¦ -2L ¦ 5L ¦ 15L ¦ 86400L ¦ 1700000000L",
    "0L ¦ 9223372036854775807L ¦ -9223372036854775808L ¦ 9007199254740993L ¦ 4294967296L ¦ -2147483649L",
  ),
  float: kind(
    "FLOAT",
    "1.5F ¦ -2.25F ¦ 0.1F ¦ 100F",
    "0F ¦ float('-0') ¦ float('NaN') ¦ float('Infinity') ¦ float('3.4028235E38') ¦ 16777216F",
  ),
  double: kind(
    "DOUBLE",
    "1D ¦ 0.5D ¦ -2.5D ¦ 1.005D ¦ 3.75D ¦ 123.456D ¦ 0.1D",
    `0D ¦ double('-0') ¦ double('NaN') ¦ double('Infinity') ¦ double('-Infinity') ¦ 1.7976931348623157E308D
     1E7D ¦ 9E-4D ¦ 1E19D ¦ 2147483647.5D ¦ 1E-300D`,
  ),
  dec: kind("DECIMAL(10,2)", "1.00 ¦ 2.50 ¦ -0.05 ¦ 19.99 ¦ -3.35 ¦ 1234.56", "0.00 ¦ 99999999.99 ¦ -99999999.99"),
  wide: kind(
    "DECIMAL(38,10)",
    "1.5 ¦ -0.3333333333 ¦ 12345678.0000000001 ¦ 7.0",
    "0.0 ¦ 0.0000000001 ¦ 9999999999999999999999999999.9999999999 ¦ -9223372036854775808.5",
  ),
  str: kind(
    "STRING",
    "'a' ¦ 'abc' ¦ 'Hello World' ¦ 'a,b,,c' ¦ 'banana' ¦ 'x1 y22' ¦ 'b'",
    String.raw`'' ¦ ' ' ¦ '  pad ' ¦ 'a😀b𝒳' ¦ 'ÀéÎõü' ¦ 'straße İı' ¦ '～' ¦ 'a\nb\n' ¦ '\ta_%' ¦ '$1\\' ¦ 'null' ¦ 'ΟΔΟΣ' ¦ '"q\''`,
  ),
  numeral: kind(
    "STRING",
    "'1' ¦ '42' ¦ '-7' ¦ '003'",
    "'' ¦ ' 12 ' ¦ '1.5' ¦ '+5' ¦ '1e2' ¦ '.5' ¦ '5.' ¦ 'NaN' ¦ '-inf' ¦ '2147483648' ¦ '0x1F' ¦ '1d' ¦ 'true' ¦ '-0' ¦ '1,000'",
  ),
  when: kind(
    "STRING",
    "'2024-02-29' ¦ '2023-12-31 23:59:59' ¦ '2018-11-04 00:30:00' ¦ '1999-01-05'",
    `'' ¦ '2023-02-30' ¦ '2024' ¦ '2024-3' ¦ '2024-3-5 1:2:3' ¦ '2024-03-10T02:30:00.123456789Z' ¦ ' 2020-01-01 '
     '2024-11-03 01:30:00-05:00' ¦ '05/01/2024' ¦ '20240105' ¦ '2024-01-05T' ¦ '0001-01-01' ¦ '2024-01-05 24:00:00'`,
  ),
  json: kind(
    "STRING",
    `'{"a":1,"b":"x"}' ¦ '{"a":-2,"c":[1,2,3]}' ¦ '{"b":"é","d":{"a":1.50}}'`,
    String.raw`'' ¦ '{}' ¦ '[]' ¦ 'null' ¦ '{"a":' ¦ '{"a":null}' ¦ '{"a":"1","b":2}' ¦ '[{"a":1},{"a":2}]' ¦ '{"a":1,"a":2}'
     '{"a":12345678901234567890}' ¦ '{"a":1e2,"b":{"x": [ 1 ]}}' ¦ '{"b":"\\u00e9\\n"}' ¦ '{"c":[1,null,"x"]}' ¦ '7'`,
  ),
  bin: kind("BINARY", "X'61' ¦ X'616263' ¦ X'C3A9'", "X'' ¦ X'00' ¦ X'7F0001' ¦ X'F09F9880'"),
  date: kind(
    "DATE",
    "DATE'2024-01-31' ¦ DATE'2023-06-15' ¦ DATE'2020-02-29' ¦ DATE'2021-01-03'",
    "DATE'1970-01-01' ¦ DATE'1969-12-31' ¦ DATE'0001-01-01' ¦ DATE'9999-12-31' ¦ DATE'1582-10-10' ¦ DATE'2018-11-04' ¦ DATE'1900-02-28'",
  ),
  ts: kind(
    "TIMESTAMP",
    "TIMESTAMP'2024-01-31 12:34:56' ¦ TIMESTAMP'2023-06-15 00:00:00' ¦ TIMESTAMP'2020-02-29 23:59:59.5'",
    `TIMESTAMP'1969-12-31 23:59:59.999999Z' ¦ TIMESTAMP'2024-03-10 06:59:59Z' ¦ TIMESTAMP'2024-11-03 05:30:00Z'
     TIMESTAMP'2024-11-03 06:30:00Z' ¦ TIMESTAMP'2018-11-04 03:00:00Z' ¦ TIMESTAMP'2018-02-18 02:30:00Z'
     TIMESTAMP'9999-12-31 23:59:59.999999' ¦ TIMESTAMP'0001-01-01 00:00:00' ¦ TIMESTAMP'1880-05-05 05:05:05'`,
  ),
  ntz: kind(
    "TIMESTAMP_NTZ",
    "TIMESTAMP_NTZ'2024-01-31 12:34:56' ¦ TIMESTAMP_NTZ'2022-10-01 00:00:00.001'",
    "TIMESTAMP_NTZ'2024-03-10 02:30:00' ¦ TIMESTAMP_NTZ'2024-11-03 01:30:00' ¦ TIMESTAMP_NTZ'1969-12-31 23:59:59.999999'",
  ),
  span: kind(
    "INTERVAL DAY TO SECOND",
    "INTERVAL '1' DAY ¦ INTERVAL '90' MINUTE ¦ INTERVAL '-1 02:03:04.5' DAY TO SECOND",
    "INTERVAL '0' SECOND ¦ INTERVAL '0.000001' SECOND ¦ INTERVAL '24' HOUR ¦ INTERVAL '36500' DAY",
  ),
  months: kind(
    "INTERVAL YEAR TO MONTH",
    "INTERVAL '1' MONTH ¦ INTERVAL '-1-1' YEAR TO MONTH",
    "INTERVAL '0' MONTH ¦ INTERVAL '100' YEAR",
  ),
  ints: kind(
    "ARRAY<INT>",
    "array(1, 2, 3) ¦ array(3, 1, 3, -7) ¦ array(10, 2)",
    "array() ¦ array(NULL) ¦ array(1, NULL, 1, NULL) ¦ array(2147483647, 0)",
  ),
  strs: kind(
    "ARRAY<STRING>",
    "array('a', 'b') ¦ array('b', 'abc', 'b')",
    "array() ¦ array('', NULL) ¦ array('😀', '～', 'a')",
  ),
  doubles: kind(
    "ARRAY<DOUBLE>",
    "array(1D, 0.5D) ¦ array(-2.5D, 1D, 1D)",
    "array() ¦ array(double('NaN'), NULL, double('NaN'), 0D)",
  ),
  map: kind(
    "MAP<STRING,INT>",
    "map('a', 1, 'b', 2) ¦ map('abc', -7)",
    "map() ¦ map('', NULL) ¦ map('10', 1, '9', 2, '__proto__', 3)",
  ),
  struct: kind(
    "STRUCT<a:INT,b:STRING>",
    "struct(1, 'x') ¦ struct(2, 'abc') ¦ struct(1, 'a')",
    "struct(NULL, '') ¦ struct(0, NULL)",
  ),
};

/** Arguments that are always written as constants. */
export const CONSTANTS: Readonly<Record<string, readonly string[]>> = {
  n: list("0 ¦ 1 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 5 ¦ 12 ¦ -1 ¦ -2 ¦ -5"),
  count: list("1 ¦ 2 ¦ 3"),
  fraction: list("0 ¦ 0.1 ¦ 0.25 ¦ 0.5 ¦ 0.9 ¦ 1"),
  compare: list("= ¦ == ¦ != ¦ <> ¦ < ¦ <= ¦ > ¦ >= ¦ <=>"),
  arithmetic: list("+ ¦ - ¦ * ¦ %"),
  bitwise: list("& ¦ | ¦ ^"),
  piece: list("'' ¦ ' ' ¦ ',' ¦ 'a' ¦ 'an' ¦ 'b' ¦ '😀' ¦ 'xy' ¦ '$&'"),
  like: list(String.raw`'a%' ¦ '%a' ¦ '%AN%' ¦ '_' ¦ '%' ¦ '' ¦ 'a_b%' ¦ '%\\_%' ¦ '%l_o%d' ¦ 'à%'`),
  regex: list(
    String.raw`'(a)' ¦ '(\\d+)' ¦ '^(\\w)' ¦ '(b)$' ¦ '([a-c]*)' ¦ '(?i)(L+)' ¦ '(\\s)' ¦ '(.)' ¦ '(,)|x' ¦ '(\\p{L})\\b' ¦ '()'`,
  ),
  replacement: list(String.raw`'' ¦ '-' ¦ '<$1>' ¦ '$0$0' ¦ '\\$'`),
  shown:
    list(`'yyyy-MM-dd' ¦ 'dd/MM/yy HH:mm' ¦ 'yyyyMMddHHmmss' ¦ 'E, d MMM y' ¦ 'EEEE MMMM' ¦ 'h:mm a' ¦ 'D Q' ¦ 'ss.SSSSSS'
    'HH XXX' ¦ 'Z' ¦ 'G yyyy' ¦ 'k K'`),
  parsed: list("'yyyy-MM-dd' ¦ 'yyyy-MM-dd HH:mm:ss' ¦ 'yyyy-MM-dd[ HH:mm:ss]' ¦ 'dd/MM/yyyy' ¦ 'yyyyMMdd'"),
  unit: list("'year' ¦ 'QUARTER' ¦ 'mm' ¦ 'week' ¦ 'day' ¦ 'hour' ¦ 'minute' ¦ 'second' ¦ 'millisecond' ¦ 'other'"),
  step: list("YEAR ¦ QUARTER ¦ MONTH ¦ WEEK ¦ DAY ¦ HOUR ¦ MINUTE ¦ SECOND"),
  part: list("YEAR ¦ YEAROFWEEK ¦ QUARTER ¦ MONTH ¦ WEEK ¦ DAY ¦ DOW ¦ DOW_ISO ¦ DOY ¦ HOUR ¦ MINUTE"),
  weekday: list("'Mon' ¦ 'SU' ¦ 'friday'"),
  zone: list("'UTC' ¦ 'America/New_York' ¦ 'America/Sao_Paulo' ¦ 'Asia/Kolkata' ¦ '+03:00' ¦ 'PST'"),
  path: list("'$' ¦ '$.a' ¦ '$.b' ¦ '$.c[1]' ¦ '$.c[*]' ¦ '$.d.a' ¦ '$[0].a' ¦ '$[*].a' ¦ 'a'"),
  charset: list("'UTF-8' ¦ 'utf-16' ¦ 'UTF-16LE' ¦ 'ISO-8859-1'"),
  cast: list("CAST ¦ CAST ¦ TRY_CAST"),
  precision: list("DECIMAL(5,1) ¦ DECIMAL(18,4) ¦ DECIMAL(20,0) ¦ DECIMAL(38,18)"),
  direction: list("ASC ¦ DESC ¦ ASC NULLS LAST ¦ DESC NULLS FIRST"),
  join: list("INNER ¦ LEFT ¦ RIGHT ¦ FULL"),
  half: list("SEMI ¦ ANTI"),
  set: list("UNION ¦ UNION ALL ¦ INTERSECT ¦ INTERSECT ALL ¦ EXCEPT ¦ EXCEPT ALL"),
  negation: ["", "NOT"],
  nulls: ["", "IGNORE NULLS"],
  partition: ["", "PARTITION BY g", "PARTITION BY k", "PARTITION BY g, k"],
  grouping: list("ROLLUP(g, k) ¦ CUBE(g, k) ¦ GROUPING SETS ((g), (k), ()) ¦ GROUPING SETS ((g, k), (g))"),
  before: list("UNBOUNDED PRECEDING ¦ 2 PRECEDING ¦ 1 PRECEDING ¦ CURRENT ROW"),
  after: list("CURRENT ROW ¦ 1 FOLLOWING ¦ 3 FOLLOWING ¦ UNBOUNDED FOLLOWING"),
};
