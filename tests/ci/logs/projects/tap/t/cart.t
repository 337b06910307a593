use Test::More tests => 3;

is(30, 31, "total");
exit 1 if $ENV{CASE} eq "crash";
ok(1, "load");
isnt($ENV{CASE}, "late", "coupon");
