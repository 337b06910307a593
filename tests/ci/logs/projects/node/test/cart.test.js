const cases = require("../cases.cjs");

const { describe, it } = globalThis.it ? globalThis : require("node:test");

if (globalThis.expect && process.env.RETRY) jest.retryTimes(1, { logErrorsBeforeRetry: true });

describe("Cart", () => {
  it("prints", cases.prints);
  it("total", cases.total);
  it("expiry", cases.expiry);
  it(process.env.CASE?.includes("twins") ? "total" : "coupon", cases.coupon);
});
