#![no_main]

const OPTIONS: &[&str] = &["attacker", "defender", "edition"];

libfuzzer_sys::fuzz_target!(|text: &str| oddjutant_fuzz::ask("raid", OPTIONS, text));
