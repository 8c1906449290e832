#![no_main]

libfuzzer_sys::fuzz_target!(|description: &str| {
    let embed = serde_json::json!({ "description": description });
    if let Some(question) = oddjutant::internals::question_in(embed) {
        oddjutant_fuzz::check(&question);
    }
});
