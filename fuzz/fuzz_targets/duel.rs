#![no_main]

const COMMANDS: &[(&str, &[&str])] = &[
    ("duel", &["good", "evil", "edition", "target", "aim", "turns"]),
    ("shoot", &["shooters", "at", "edition", "target"]),
    ("cast", &["caster", "resist", "edition", "target"]),
    ("courage", &["model"]),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (command, options) in COMMANDS {
        oddjutant_fuzz::ask(command, options, text);
    }
});
