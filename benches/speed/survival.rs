//! Heroscape questions, from typed text to a report.

use divan::Bencher;
use oddjutant::{Budget, Request, answer, internals};

fn ask(bencher: Bencher, command: &str) {
    let request: Request = command.parse().unwrap();
    bencher.bench(|| answer(&request, &Budget::default()).unwrap());
}

#[divan::bench(args = [
    "/survival figure:Major Q9",
    "/survival figure:Deathreavers attack:Minions of Utgar height",
    "/survival figure:Charos wounds 2 tough reroll attack:2x4 + 3 ranged + Zettian Guards",
    "/survival figure:knights attack:q9 queglix",
    "/survival figure:q9 with raelin rotv attack:stingers",
    "/survival figure:Deathwalker 9000 attack:?x3",
    "/rank",
    "/table name:survival",
])]
fn ordinary(bencher: Bencher, command: &str) {
    ask(bencher, command);
}

#[divan::bench(sample_count = 20, args = [
    "/matchup first:knights 3 cards second:heavy gruts 3 cards",
    "/matchup first:izumi 4 cards second:venocs 4 cards",
    "/matchup first:stingers 4 cards second:romans 3 cards shots:2",
    "/matchup first:4th mass x3 second:stingers x3",
    "/matchup first:10th x3 second:knights x3",
    // Figures that come back let every position lead to every other.
    "/matchup first:dividers 4 cards second:dividers 4 cards",
])]
fn twelve_a_side(bencher: Bencher, command: &str) {
    ask(bencher, command);
}

#[divan::bench(sample_count = 20, args = [
    "/matchup first:krav second:knights",
    "/matchup first:q9 second:nilfheim",
    "/matchup first:q10 second:Thanos",
])]
fn card_against_card(bencher: Bencher, command: &str) {
    ask(bencher, command);
}

#[divan::bench(sample_count = 20, args = ["/rank", "/rank attack:4x3 ranged", "/survival figure:Major Q9"])]
fn with_400_cards(bencher: Bencher, command: &str) {
    let (ask, request): (_, Request) = (internals::with_cards(400), command.parse().unwrap());
    bencher.bench_local(|| ask(&request).unwrap());
}

#[divan::bench(sample_count = 5, args = [
    "/survival figure:30x D30 L30 attack:50x30 + 50x29 got:10000",
    // The slowest decline that the limits allow needs the most leaps to its median.
    "/survival figure:30x D30 L30 reroll +29 shield stealth armor 2 attack:99x0 + 30",
    "/survival figure:30x D30 L30 reroll stealth armor 2 attack:50x30 + 50x29",
    "/survival figure:D30 L30 reroll vanish 2 stealth armor 2 attack:50x30 + 50x29",
    "/survival figure:30x D30 L30 attack:?x30",
])]
fn largest(bencher: Bencher, command: &str) {
    ask(bencher, command);
}
