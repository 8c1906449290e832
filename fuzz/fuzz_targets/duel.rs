#![no_main]

const OPTIONS: &[&str] = &["good", "evil", "edition", "target"];

libfuzzer_sys::fuzz_target!(|text: &str| oddjutant_fuzz::ask("duel", OPTIONS, text));
