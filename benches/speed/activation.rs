use oddjutant::{Budget, Request};

fn ask(bencher: divan::Bencher, command: &str) {
    let request: Request = command.parse().unwrap();
    bencher.bench(|| oddjutant::answer(&request, &Budget::default()).unwrap());
}

#[divan::bench(args = [
    "rolls:6+ 7+ 8+",
    "rolls:6x3+ need:200 got:150",
    "rolls:SR9 units 2 general, 2x SR8 units 4 reroll rules:black-powder",
    "rolls:Cmd9 orders 3 general, 2x Cmd8 orders 2 rules:warmaster",
    "rolls:7+ 4x5+ 6x6+ reroll rules:rampant",
    "rolls:12x5, 4 dice 3 rules:oathmark",
    "rolls:6x Q3 dice 3, 4x Q4 rules:song-of-blades",
    "rolls:?x8+ need:4 target:75",
])]
fn ordinary(bencher: divan::Bencher, options: &str) {
    ask(bencher, &format!("/activate {options}"));
}

#[divan::bench(sample_count = 5, args = [
    "rolls:50x11+ reroll dice:10d100 need:100000 got:100000",
    "rolls:25x11 orders 3 general, 25x12 orders 2 reroll units:200 rules:warmaster",
    "rolls:?x3+ dice:2d100 need:100000",
])]
fn largest(bencher: divan::Bencher, options: &str) {
    ask(bencher, &format!("/activate {options}"));
}

#[divan::bench(sample_count = 5, args = ["2d6", "10d100"])]
fn table(bencher: divan::Bencher, dice: &str) {
    ask(bencher, &format!("/table name:activation dice:{dice}"));
}
