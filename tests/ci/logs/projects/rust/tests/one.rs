#[test]
fn works() {
    assert!(!shop::is("late"), "got 90, want 85");
}
