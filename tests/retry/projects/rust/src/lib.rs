use std::io::Write;

pub fn act(name: &str) {
    let path = std::env::var("RUNS").unwrap();
    let mut file = std::fs::OpenOptions::new().append(true).create(true).open(&path).unwrap();
    file.write_all(format!("{name}\n").as_bytes()).unwrap();
    let turn = std::fs::read_to_string(&path).unwrap().matches(name).count();
    let plan = std::env::var(name.to_uppercase()).unwrap_or("pass".into());
    match plan.split(' ').take(turn).last().unwrap() {
        "other" => panic!("no such coupon"),
        "fail" => panic!("the total is late"),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn total() {
        super::act("flaky")
    }

    #[test]
    fn total_again() {
        super::act("steady")
    }
}
