const cases = require("../cases.cjs");

const { describe, it } = globalThis.it ? globalThis : require("node:test");

if (process.env.CASE === "broken") require("./coupons");

describe("Loading", () => {
  it("load", cases.load);
  it("empty", cases.empty);
});
