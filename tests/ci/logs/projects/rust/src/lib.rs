pub fn is(word: &str) -> bool {
    std::env::var("CASE").unwrap_or_default().contains(word)
}

#[cfg(test)]
mod cart {
    use super::is;

    #[test]
    fn a_total() {
        assert!(is("passes"), "got 30, want 31");
    }

    #[test]
    fn b_expiry() {
        if is("flaky") && std::fs::File::create_new("tried").is_ok() {
            panic!("not yet");
        }
    }

    #[test]
    fn c_load() {
        if is("crash") {
            std::process::exit(1);
        }
    }
}
