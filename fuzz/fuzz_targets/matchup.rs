#![no_main]

const OPTIONS: &[&str] = &["first", "second", "starts", "shots", "target"];

libfuzzer_sys::fuzz_target!(|text: &str| oddjutant_fuzz::ask("matchup", OPTIONS, text));
