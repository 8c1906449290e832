#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| oddjutant::internals::read_roster(file));
