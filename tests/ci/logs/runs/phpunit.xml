<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="/home/runner/work/shop/shop/tests" tests="3" assertions="2" errors="1" warnings="0" failures="1" skipped="0" time="0.004646">
    <testsuite name="Shop\CartTest" file="/home/runner/work/shop/shop/tests/CartTest.php" tests="3" assertions="2" errors="1" warnings="0" failures="1" skipped="0" time="0.004646">
      <testcase name="testTotal" class="Shop\CartTest" classname="Shop.CartTest" file="/home/runner/work/shop/shop/tests/CartTest.php" line="7" assertions="1" time="0.004094">
        <failure type="PHPUnit\Framework\ExpectationFailedException">Shop\CartTest::testTotal
Failed asserting that 30 is identical to 31.

/home/runner/work/shop/shop/tests/CartTest.php:9</failure>
      </testcase>
      <testcase name="testLoad" class="Shop\CartTest" classname="Shop.CartTest" file="/home/runner/work/shop/shop/tests/CartTest.php" line="12" assertions="1" time="0.000254"/>
      <testcase name="testCoupon" class="Shop\CartTest" classname="Shop.CartTest" file="/home/runner/work/shop/shop/tests/CartTest.php" line="17" assertions="0" time="0.000298">
        <error type="RuntimeException">Shop\CartTest::testCoupon
RuntimeException: no coupon

/home/runner/work/shop/shop/tests/CartTest.php:19</error>
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
