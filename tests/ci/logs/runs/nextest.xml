<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="5" failures="3" errors="0" uuid="2394f3bd-95ad-4546-88c9-4e0072a6d4b5" timestamp="2027-01-01T10:42:36.096+00:00" time="0.235">
    <testsuite name="shop" tests="3" disabled="0" errors="0" failures="1">
        <testcase name="cart::b_expiry" classname="shop" timestamp="2027-01-01T10:42:36.097+00:00" time="0.006">
        </testcase>
        <testcase name="cart::c_load" classname="shop" timestamp="2027-01-01T10:42:36.104+00:00" time="0.006">
        </testcase>
        <testcase name="cart::a_total" classname="shop" timestamp="2027-01-01T10:42:36.097+00:00" time="0.188">
            <failure message="thread &apos;cart::a_total&apos; (3586) panicked at src/lib.rs:11:9" type="test failure with exit code 101">thread &apos;cart::a_total&apos; (3586) panicked at src/lib.rs:11:9:
got 30, want 31
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: shop::cart::a_total
             at ./src/lib.rs:11:9
   3: shop::cart::a_total::{{closure}}
             at ./src/lib.rs:10:17
   4: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            <system-out>
running 1 test
test cart::a_total ... FAILED

failures:

failures:
    cart::a_total

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.18s

</system-out>
            <system-err>
thread &apos;cart::a_total&apos; (3586) panicked at src/lib.rs:11:9:
got 30, want 31
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: shop::cart::a_total
             at ./src/lib.rs:11:9
   3: shop::cart::a_total::{{closure}}
             at ./src/lib.rs:10:17
   4: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
        </testcase>
    </testsuite>
    <testsuite name="shop::one" tests="1" disabled="0" errors="0" failures="1">
        <testcase name="works" classname="shop::one" timestamp="2027-01-01T10:42:36.111+00:00" time="0.108">
            <failure message="thread &apos;works&apos; (3591) panicked at tests/one.rs:3:5" type="test failure with exit code 101">thread &apos;works&apos; (3591) panicked at tests/one.rs:3:5:
got 90, want 85
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: one::works
             at ./tests/one.rs:3:5
   3: one::works::{{closure}}
             at ./tests/one.rs:2:11
   4: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            <system-out>
running 1 test
test works ... FAILED

failures:

failures:
    works

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.10s

</system-out>
            <system-err>
thread &apos;works&apos; (3591) panicked at tests/one.rs:3:5:
got 90, want 85
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: one::works
             at ./tests/one.rs:3:5
   3: one::works::{{closure}}
             at ./tests/one.rs:2:11
   4: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
        </testcase>
    </testsuite>
    <testsuite name="shop::two" tests="1" disabled="0" errors="0" failures="1">
        <testcase name="works" classname="shop::two" timestamp="2027-01-01T10:42:36.222+00:00" time="0.109">
            <failure message="thread &apos;works&apos; (3593) panicked at tests/two.rs:3:5" type="test failure with exit code 101">thread &apos;works&apos; (3593) panicked at tests/two.rs:3:5:
got 90, want 85
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: two::works
             at ./tests/two.rs:3:5
   3: two::works::{{closure}}
             at ./tests/two.rs:2:11
   4: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            <system-out>
running 1 test
test works ... FAILED

failures:

failures:
    works

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.10s

</system-out>
            <system-err>
thread &apos;works&apos; (3593) panicked at tests/two.rs:3:5:
got 90, want 85
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: two::works
             at ./tests/two.rs:3:5
   3: two::works::{{closure}}
             at ./tests/two.rs:2:11
   4: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   5: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
        </testcase>
    </testsuite>
</testsuites>
