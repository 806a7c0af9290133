// The small table that the tests of table formats start from.
export const COLUMNS = "id int, region string, qty int";
export const ROWS = [
  [1, "eu", 10],
  [2, "eu", 20],
  [3, "a b/c%", 30],
  [4, null, 40],
];
export const byRegion = { partitionBy: ["region"] };
