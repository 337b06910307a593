def is?(word) = ENV.fetch("CASE", "").include?(word)

RSpec.describe "Cart" do
  it("opens") {}
  it("total") { expect(30).to eq(31) }
  it("expiry") { raise "not yet" if is?("flaky") && !File.exist?("tried") && File.write("tried", "") }
  it("load") { exit!(1) if is?("crash") }
  it("coupon") { expect(90).to eq(85) if is?("late") }
  it("empty") {}
end
