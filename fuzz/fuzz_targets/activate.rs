#![no_main]

const OPTIONS: &[&str] = &["rolls", "dice", "rules", "units", "need", "got", "target"];

libfuzzer_sys::fuzz_target!(|text: &str| oddjutant_fuzz::ask("activate", OPTIONS, text));
