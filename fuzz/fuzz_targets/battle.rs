#![no_main]

const OPTIONS: &[&str] = &[
    "attacker",
    "defender",
    "edition",
    "attacker_losses",
    "defender_losses",
    "keep_land",
    "rounds",
    "retreat_at",
    "submerge",
    "low_luck",
    "got",
    "target",
    "retreat",
    "territory",
    "aim",
    "counter",
];

libfuzzer_sys::fuzz_target!(|text: &str| oddjutant_fuzz::ask("battle", OPTIONS, text));
