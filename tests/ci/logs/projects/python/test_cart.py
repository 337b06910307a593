import os
import pathlib
import time
import unittest

CASE = os.environ.get("CASE", "")


class CartTest(unittest.TestCase):
    def test_1_prints(self):
        if "prints" in CASE:
            print("\nFAILED test_inner.py::test_inner - assert 0\n--- FAIL: TestInner (0.00s)\nnot ok 1 - inner")

    def test_2_total(self):
        if "passes" not in CASE:
            self.assertEqual(30, 31)

    def test_3_expiry(self):
        if "flaky" in CASE and not (tried := pathlib.Path("tried")).exists():
            tried.touch()
            self.fail("not yet")

    def test_4_load(self):
        if "crash" in CASE:
            os._exit(1)
        if "slow" in CASE:
            time.sleep(2)

    def test_5_coupon(self):
        if "late" in CASE:
            self.assertEqual(90, 85)

    def test_6_empty(self):
        if "never" in CASE:
            print("so that coverage is below 100%")
