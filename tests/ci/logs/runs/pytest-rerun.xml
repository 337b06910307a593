<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="6" time="0.041" timestamp="2027-01-01T10:34:08.287702+00:00" hostname="runner"><testcase classname="test_cart.CartTest" name="test_1_prints" time="0.000" /><testcase classname="test_cart.CartTest" name="test_2_total" time="0.001" /><testcase classname="test_cart.CartTest" name="test_2_total" time="0.001" /><testcase classname="test_cart.CartTest" name="test_2_total" time="0.000"><failure message="AssertionError: 30 != 31">self = &lt;test_cart.CartTest testMethod=test_2_total&gt;

    def test_2_total(self):
        if "passes" not in CASE:
&gt;           self.assertEqual(30, 31)
E           AssertionError: 30 != 31

test_cart.py:16: AssertionError</failure></testcase><testcase classname="test_cart.CartTest" name="test_3_expiry" time="0.000" /><testcase classname="test_cart.CartTest" name="test_3_expiry" time="0.000" /><testcase classname="test_cart.CartTest" name="test_4_load" time="0.000" /><testcase classname="test_cart.CartTest" name="test_5_coupon" time="0.000" /><testcase classname="test_cart.CartTest" name="test_6_empty" time="0.000" /></testsuite></testsuites>