use oddjutant::{Budget, internals};

/// From a solved answer to PNG bytes.
#[divan::bench(args = [
    "/activate rolls:6+ 7+ 8+ need:4",
    "/activate rolls:3+ dice:2d40",
    "/activate rolls:(6+ or 2x8+ or 7+ reroll)",
    "/survival figure:Major Q9",
    "/table name:survival",
])]
fn draw(bencher: divan::Bencher, command: &str) {
    let answer = oddjutant::answer(&command.parse().unwrap(), &Budget::default()).unwrap();
    bencher.bench(|| internals::draw(&answer).unwrap());
}
