const given = { "sales.orders": { rows: [{ id: 9007199254740993n, quantity: 2 }] } };
const expecting = (quantity) => ({
  given,
  expect: { "sales.doubled": { rows: [{ id: 9007199254740993n, quantity }] } },
});

module.exports = { right: expecting(4), wrong: expecting(5) };
