//! Middle-earth duels and volleys, from typed text to a report.

use divan::Bencher;
use oddjutant::{Budget, Request, answer};

fn ask(bencher: Bencher, good: &str, evil: &str) {
    time(bencher, &duel(good, evil));
}

fn duel(good: &str, evil: &str) -> Request {
    Request::new("duel").with("good", good).with("evil", evil)
}

fn time(bencher: Bencher, request: &Request) {
    bencher.bench(|| answer(request, &Budget::default()).unwrap());
}

#[divan::bench]
fn one_model_each(bencher: Bencher) {
    ask(bencher, "F7 A4 on 5+", "F4 A6 on 3+");
}

/// Two heroes with Might and Fate on each side.
#[divan::bench(sample_count = 5)]
fn four_models_a_side(bencher: Bencher) {
    ask(
        bencher,
        "Aragorn: F6 S4 D7 A3 W3 M3 Fate3 elven heroic strike + Gimli: F6 S4 D8 A3 W2 M3 Fate2 2h + F4 S3 D6 banner + F4 S3 spear",
        "Troll: F7 S7 D8 A3 W3 M2 Fate1 + Captain: F4 S4 D6 A2 W2 M2 Fate1 + F3 S3 D5 A2 banner + F3 S3 spear",
    );
}

#[divan::bench(args = [
    "F5 S4 D7 A2 W2 M2 Fate1 + F4 S4 D6 A2 W2 M2 Fate1 + F3 S3 D5 + F3 S3 D4",
    "F5 S4 D7 A2 W2 M2 Fate1 + F4 S4 D6 A2 W2 M2 Fate1 + F4 S3 D5 A2 W2 M2 Fate1 + F3 S5 D4 A2 W2 M2 Fate1",
])]
fn one_hero_against_four(bencher: Bencher, evil: &str) {
    ask(bencher, "F6 S4 D7 A3 W3 M3 Fate3", evil);
}

/// Single dice make each re-roll a risk, and the roll-off makes both sides weigh it.
#[divan::bench(sample_count = 5)]
fn four_models_a_side_at_their_hardest(bencher: Bencher) {
    let side = "2x F5 S4 D6 W2 M3 Fate2 banner + 2x F5 S4 D6 A3 W3 M3 Fate3 trapped heroic strike";
    ask(bencher, side, side);
}

#[divan::bench]
fn two_heroes_for_five_turns(bencher: Bencher) {
    let request = duel("F6 S4 D7 A3 W3 M3 Fate3 elven", "F6 S5 D6 A3 W3 M3 Fate3");
    time(bencher, &request.with("turns", 5));
}

#[divan::bench(sample_count = 5)]
fn heroes_with_warriors_for_three_turns(bencher: Bencher) {
    let request =
        duel("F6 S4 D7 A3 W3 M3 Fate3 + 2x F4 S3 D6", "F5 S4 D6 A2 W2 M2 Fate1 + 3x F3 S3 D5");
    time(bencher, &request.with("turns", 3));
}

#[divan::bench(args = [
    "40x Sv4+ bow moved at:12x D5 in the way",
    "37x Sv3+ elf bow + Sv3+ elf bow shots3 M3 at:D6 W3 M3 Fate3 in the way + 6x D5",
])]
fn forty_shots(bencher: Bencher, volley: &str) {
    time(bencher, &format!("/shoot shooters:{volley}").parse().unwrap());
}

#[divan::bench]
fn search(bencher: Bencher) {
    ask(bencher, "F6 S4 D7 A3 W3 M3 Fate3 banner", "?x F3 S3 D5 banner");
}

#[divan::bench(sample_count = 3, args = [
    "20x F5 S4 D5 A2 W20 M10 Fate10 banner lotw bane trapped heroic strike",
    "20x F5 S4 D5 A2 W3 M10 Fate10 banner lotw bane trapped heroic strike",
    "20x F5 S4 D5 A2 M4 Fate1 banner lotw trapped heroic strike",
    "20x F5 S4 D5 banner lotw",
])]
fn largest(bencher: Bencher, side: &str) {
    ask(bencher, side, side);
}
