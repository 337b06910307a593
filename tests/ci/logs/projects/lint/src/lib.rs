pub fn total() -> u32 {
    "30"
}

pub fn tax() -> u32 {
    "1"
}
