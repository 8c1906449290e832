//! `cargo bench --bench good_play`: how far the default play is from the exact game, and how long
//! it takes, on seeded battles of 8 to 12 units a side.

use std::time::{Duration, Instant};

use fastrand::Rng;
use oddjutant::{Answer, Budget, Request};

const BATTLES: usize = 200;
const EDITIONS: [&str; 7] =
    ["global", "1942", "anniversary", "1941", "revised", "classic", "balanced"];
/// Each kind is listed as often as it should come up. An army starts with the first.
const TROOPS: &str = "inf inf inf inf inf mech art art tank tank ftr ftr tac bmb aa";
const FLEET: &str = "cv sub sub sub dd dd dd cru bb ftr ftr ftr tac bmb trn";

/// Of those `kinds` that can fight for this `side` in this `edition`.
fn army(random: &mut Rng, kinds: &str, side: &str, edition: &str) -> String {
    let mut kinds: Vec<_> = kinds.split(' ').collect();
    let alone = Request::new("battle")
        .with("attacker", "ftr")
        .with("defender", "ftr")
        .with("edition", edition);
    kinds.retain(|kind| {
        let beside_a_fighter = alone.clone().with(side, format!("ftr, {kind}"));
        oddjutant::answer(&beside_a_fighter, &Budget::default()).is_ok()
    });
    let others = (1..random.usize(8..=12)).map(|_| kinds[random.usize(..kinds.len())]);
    [kinds[0]].into_iter().chain(others).collect::<Vec<_>>().join(", ")
}

/// The answer and its quickest time.
fn timed(request: &Request) -> (Answer, Duration) {
    let each = (0..3).map(|_| {
        let start = Instant::now();
        (oddjutant::answer(request, &Budget::default()).unwrap(), start.elapsed())
    });
    each.min_by_key(|(_, time)| *time).unwrap()
}

fn main() {
    let mut random = Rng::with_seed(21);
    for (theatre, kinds) in [("land", TROOPS), ("sea", FLEET)] {
        let (mut errors, mut times) = (Vec::new(), Vec::new());
        while errors.len() < BATTLES {
            let edition = EDITIONS[errors.len() % EDITIONS.len()];
            let request = Request::new("battle")
                .with("attacker", army(&mut random, kinds, "attacker", edition))
                .with("defender", army(&mut random, kinds, "defender", edition))
                .with("edition", edition)
                .with("aim", "take");
            let (good, time) = timed(&request);
            let best = request.with("attacker_losses", "best").with("defender_losses", "best");
            let best = oddjutant::answer(&best, &Budget::default()).unwrap();
            let value = |answer: &Answer| answer.json()["aim"]["value"].as_f64().unwrap();
            times.push(time);
            if best.json()["aim"]["is_proved"] == true {
                errors.push(100.0 * (value(&good) - value(&best)).abs());
            }
        }
        times.sort();
        let (mean, worst) = (
            errors.iter().sum::<f64>() / BATTLES as f64,
            errors.iter().copied().fold(0.0, f64::max),
        );
        let [median, most, slowest] =
            [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!("{theatre}: off by {mean:.3} points on average, and {worst:.2} at worst");
        println!(
            "  {median:.1?} at the median, {most:.1?} for 95 in 100, and {slowest:.1?} at worst"
        );
        println!("  {} more were too large for the exact game", times.len() - BATTLES);
    }
}
