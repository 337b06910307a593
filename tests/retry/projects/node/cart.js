exports.total = (prices) => prices.length;
exports.untested = () => 0;
