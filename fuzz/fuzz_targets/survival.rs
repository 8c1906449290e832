#![no_main]

const OPTIONS: &[&str] = &["figure", "attack", "got", "target"];

libfuzzer_sys::fuzz_target!(|text: &str| oddjutant_fuzz::ask("survival", OPTIONS, text));
