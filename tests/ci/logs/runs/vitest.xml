<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="6" failures="2" errors="0" time="0.010908428">
    <testsuite name="test/cart.test.js" timestamp="2027-01-01T10:34:43.153Z" hostname="runner" tests="4" failures="2" errors="0" skipped="0" time="0.00800856">
        <testcase classname="test/cart.test.js" name="Cart &gt; prints" time="0.001468511">
        </testcase>
        <testcase classname="test/cart.test.js" name="Cart &gt; total" time="0.003739791">
            <failure message="Expected values to be strictly equal:

30 !== 31
" type="AssertionError">
AssertionError: Expected values to be strictly equal:

30 !== 31


- Expected
+ Received

- 31
+ 30

 ❯ total cases.cjs:11:31
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="Cart &gt; expiry" time="0.000171246">
        </testcase>
        <testcase classname="test/cart.test.js" name="Cart &gt; coupon" time="0.000525424">
            <failure message="Expected values to be strictly equal:

90 !== 85
" type="AssertionError">
AssertionError: Expected values to be strictly equal:

90 !== 85


- Expected
+ Received

- 85
+ 90

 ❯ coupon cases.cjs:24:28
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="test/load.test.js" timestamp="2027-01-01T10:34:43.157Z" hostname="runner" tests="2" failures="0" errors="0" skipped="0" time="0.002899868">
        <testcase classname="test/load.test.js" name="Loading &gt; load" time="0.00144779">
        </testcase>
        <testcase classname="test/load.test.js" name="Loading &gt; empty" time="0.000158837">
        </testcase>
    </testsuite>
</testsuites>
