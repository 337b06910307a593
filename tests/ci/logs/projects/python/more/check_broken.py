raise ImportError("no module named coupons")
