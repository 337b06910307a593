<testsuites id="" name="" tests="6" failures="0" skipped="0" errors="2" time="1.710057">
<testsuite name="e2e/cart.spec.js" timestamp="2027-01-01T10:34:50.373Z" hostname="" tests="6" failures="0" skipped="0" time="0.014" errors="2">
<testcase name="Cart › prints" classname="e2e/cart.spec.js" time="0.003">
</testcase>
<testcase name="Cart › total" classname="e2e/cart.spec.js" time="0.004">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-cart-Cart-total/error-context.md]]
]]>
</system-out>
<error message="Expected values to be strictly equal:" type="AssertionError">
<![CDATA[  e2e/cart.spec.js:5:42 › Cart › total ─────────────────────────────────────────────────────────────

    AssertionError: Expected values to be strictly equal:

    30 !== 31


       at cases.cjs:11

       9 |   },
      10 |   total() {
    > 11 |     if (!is("passes")) assert.strictEqual(30, 31);
         |                               ^
      12 |   },
      13 |   expiry() {
      14 |     if (is("flaky") && !fs.existsSync("tried")) {
        at Object.total (/home/runner/work/shop/shop/cases.cjs:11:31)
        at /home/runner/work/shop/shop/e2e/cart.spec.js:5:70

    Error Context: test-results/e2e-cart-Cart-total/error-context.md
]]>
</error>
</testcase>
<testcase name="Cart › expiry" classname="e2e/cart.spec.js" time="0.002">
</testcase>
<testcase name="Cart › load" classname="e2e/cart.spec.js" time="0">
</testcase>
<testcase name="Cart › coupon" classname="e2e/cart.spec.js" time="0.002">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-cart-Cart-coupon/error-context.md]]
]]>
</system-out>
<error message="Expected values to be strictly equal:" type="AssertionError">
<![CDATA[  e2e/cart.spec.js:5:42 › Cart › coupon ────────────────────────────────────────────────────────────

    AssertionError: Expected values to be strictly equal:

    90 !== 85


       at cases.cjs:24

      22 |   },
      23 |   coupon() {
    > 24 |     if (is("late")) assert.strictEqual(90, 85);
         |                            ^
      25 |   },
      26 |   empty() {},
      27 | };
        at Object.coupon (/home/runner/work/shop/shop/cases.cjs:24:28)
        at /home/runner/work/shop/shop/e2e/cart.spec.js:5:70

    Error Context: test-results/e2e-cart-Cart-coupon/error-context.md
]]>
</error>
</testcase>
<testcase name="Cart › empty" classname="e2e/cart.spec.js" time="0.003">
</testcase>
</testsuite>
</testsuites>