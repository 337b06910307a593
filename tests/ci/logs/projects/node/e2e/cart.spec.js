const { test } = require("@playwright/test");
const cases = require("../cases.cjs");

test.describe("Cart", () => {
  for (const name of Object.keys(cases)) test(name, () => cases[name]());
});
