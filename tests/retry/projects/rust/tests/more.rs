#[test]
fn second() {
    shop::act("second")
}
