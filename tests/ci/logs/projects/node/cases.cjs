const assert = require("node:assert");
const fs = require("node:fs");

const is = (word) => (process.env.CASE ?? "").includes(word);

module.exports = {
  prints() {
    if (is("prints")) console.log("--- FAIL: TestInner (0.00s)\nnot ok 1 - inner");
  },
  total() {
    if (!is("passes")) assert.strictEqual(30, 31);
  },
  expiry() {
    if (is("flaky") && !fs.existsSync("tried")) {
      fs.writeFileSync("tried", "");
      assert.fail("not yet");
    }
  },
  load() {
    if (is("crash")) process.exit(1);
    if (is("killed")) process.kill(process.pid, "SIGKILL");
  },
  coupon() {
    if (is("late")) assert.strictEqual(90, 85);
  },
  empty() {},
};
