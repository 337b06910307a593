const fs = require("node:fs");

function turn(name) {
  const runs = fs.existsSync(process.env.RUNS) ? fs.readFileSync(process.env.RUNS, "utf8").split("\n") : [];
  const plan = (process.env[name.toUpperCase()] ?? "pass").split(" ");
  return plan[Math.min(runs.filter((each) => each === name).length, plan.length - 1)];
}

function planned(title, name) {
  const now = turn(name);
  (now === "skip" ? test.skip : test)(title, () => {
    fs.appendFileSync(process.env.RUNS, `${name}\n`);
    if (now === "other") throw new TypeError("no such coupon");
    if (now === "fail") throw new Error("the total is late");
    require("./cart.js").total([]);
  });
}

describe("cart", () => {
  planned("a > (b|c); $(touch injected) [d]", "flaky");
  planned("works", "second");
});

describe("coupon", () => planned("works", "steady"));
