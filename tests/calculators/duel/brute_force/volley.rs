//! Random small volleys, as text and as dice.

use fastrand::Rng;
use oddjutant::Request;

use super::play::{
    Blow, Counters, Die, Outcome, Play, Striker, Table, Targets, most_kills, to_wound,
};

const WEAPONS: [(&str, i32); 6] =
    [("sling", 1), ("bow", 2), ("elf bow", 3), ("throwing spear", 3), ("crossbow", 4), ("S7", 7)];
const OF_A_SHOOTER: [&str; 7] =
    ["moved", "heroic accuracy", "poisoned", "bane of kings", "hatred", "bane", "sharpshooter"];
const OF_A_TARGET: [&str; 6] =
    ["in the way", "in the way 5+", "in combat", "mounted", "blinding light", "shieldwall"];

struct Model {
    /// Its Shoot value or its Defence.
    value: i32,
    weapon: (&'static str, i32),
    shots: i32,
    counters: Counters,
    keywords: Vec<&'static str>,
}

pub struct Volley {
    shooters: Vec<Model>,
    targets: Vec<Model>,
}

impl Model {
    fn random(
        rng: &mut Rng,
        values: std::ops::RangeInclusive<i32>,
        keywords: &[&'static str],
    ) -> Self {
        let counters = Counters {
            wounds: rng.i32(1..=2),
            fate: rng.i32(0..=2),
            might: rng.i32(0..=3),
            has_reroll: false,
            strikes: 0,
        };
        Self {
            value: rng.i32(values),
            weapon: WEAPONS[rng.usize(..WEAPONS.len())],
            shots: rng.i32(1..=2),
            counters,
            keywords: keywords.iter().copied().filter(|_| rng.u8(..5) == 0).collect(),
        }
    }

    fn has(&self, keyword: &str) -> bool {
        self.keywords.contains(&keyword)
    }

    fn shot_at(&self, target: &Self) -> Blow {
        let plain = Die { need: 4, rerolls_up_to: 0, takes_might: true, is_to_wound: false };
        let to_hit = if target.has("blinding light") { 6 } else { self.value }
            + i32::from(self.has("moved"));
        let mut dice = vec![Die { need: to_hit.min(6), takes_might: to_hit <= 6, ..plain }];
        let tests = [
            (target.has("in the way"), 4),
            (target.has("in the way 5+"), 5),
            (target.has("in combat"), 4),
            (target.has("mounted") && !self.has("sharpshooter"), 4),
        ];
        let rerolls_up_to = if self.has("heroic accuracy") { 6 } else { 0 };
        dice.extend(tests.iter().filter(|it| it.0).map(|&(_, need)| Die {
            need,
            rerolls_up_to,
            ..plain
        }));
        let rerolls_up_to =
            if self.has("bane of kings") { 6 } else { i32::from(self.has("poisoned")) };
        let defence = target.value + i32::from(target.has("shieldwall"));
        dice.extend(to_wound(self.weapon.1, defence, self.has("hatred").into(), rerolls_up_to));
        Blow { rolls: 1, dice }
    }
}

impl Volley {
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let shooters =
            (0..rng.u8(1..=2)).map(|_| Model::random(rng, 2..=6, &OF_A_SHOOTER)).collect();
        let targets = (0..rng.u8(1..=2)).map(|_| Model::random(rng, 2..=9, &OF_A_TARGET)).collect();
        Self { shooters, targets }
    }

    pub fn request(&self) -> Request {
        let line = |models: &[Model], stats: fn(&Model) -> String| {
            let each = models.iter().map(|it| {
                format!("{} M{}, {}", stats(it), it.counters.might, it.keywords.join(", "))
            });
            each.collect::<Vec<_>>().join("; ")
        };
        Request::new("shoot")
            .with(
                "shooters",
                line(&self.shooters, |it| {
                    format!("Sv{}+ {} shots{}", it.value, it.weapon.0, it.shots)
                }),
            )
            .with(
                "at",
                line(&self.targets, |it| {
                    format!("D{} W{} Fate{}", it.value, it.counters.wounds, it.counters.fate)
                }),
            )
    }

    pub fn outcome(&self) -> (Table, Outcome) {
        let strikers = self.shooters.iter().map(|it| Striker {
            damage: if it.has("bane") { [1, 1, 2, 2, 3, 3] } else { [1; 6] },
            rends: false,
            has_free_strikes: false,
            blows: self.targets.iter().map(|target| it.shot_at(target)).collect(),
        });
        let shots =
            |it: &Model| if it.has("moved") && it.weapon.0 == "crossbow" { 0 } else { it.shots };
        let start = Table {
            strikers: self
                .shooters
                .iter()
                .map(|it| Counters { strikes: shots(it), ..it.counters })
                .collect(),
            victims: self.targets.iter().map(|it| it.counters).collect(),
        };
        let behind = vec![None; self.targets.len()];
        let outcome =
            Play::new(strikers.collect(), behind, Targets::InOrder, &most_kills).from(&start);
        (start, outcome)
    }
}
