//! Bombing raids: against a plain solver that follows every die, against real dice, and as typed.

use std::collections::BTreeMap;

use fastrand::Rng;
use oddjutant::Answer;

use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

#[derive(Debug, Clone, Copy)]
struct Raid {
    edition: &'static str,
    /// Fighters, tactical bombers and bombers.
    planes: [usize; 3],
    interceptors: usize,
    target: &'static str,
    value: usize,
    damage: usize,
    has_gun: bool,
    is_heavy: bool,
    has_radar: bool,
    has_jets: [bool; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    planes: [usize; 3],
    interceptors: usize,
    damage: usize,
    /// What has been rolled and not yet dealt with.
    held: [usize; 2],
}

/// Either every state with its chance or, given real dice, the one that they lead to.
struct States<'a>(BTreeMap<State, f64>, Option<&'a mut Rng>);

impl States<'_> {
    /// Rolls one die for each of the `dice` that a state has.
    fn roll(&mut self, dice: impl Fn(&State) -> usize, read: impl Fn(&mut State, usize)) {
        for index in 0..self.0.keys().map(&dice).max().unwrap() {
            let mut next = BTreeMap::new();
            for (state, chance) in &self.0 {
                let faces = match &mut self.1 {
                    Some(random) => vec![random.usize(1..=6)],
                    None => (1..=6).collect(),
                };
                for face in &faces {
                    let mut after = *state;
                    if index < dice(state) {
                        read(&mut after, *face);
                    }
                    *next.entry(after).or_default() += chance / faces.len() as f64;
                }
            }
            self.0 = next;
        }
    }

    fn then(&mut self, change: impl Fn(&mut State)) {
        for (mut state, chance) in std::mem::take(&mut self.0) {
            change(&mut state);
            *self.0.entry(state).or_default() += chance;
        }
    }
}

/// Takes the hits on the attacker from the kinds `from` on.
fn lose_planes(state: &mut State, from: usize) {
    for _ in 0..std::mem::take(&mut state.held[0]) {
        state.planes[from..]
            .iter_mut()
            .filter(|count| **count > 0)
            .take(1)
            .for_each(|count| *count -= 1);
    }
}

impl Raid {
    fn is_global(&self) -> bool {
        ["global", "balanced"].contains(&self.edition)
    }

    fn limit(&self) -> usize {
        match (self.edition, self.target) {
            ("revised" | "classic", _) => usize::MAX,
            ("1942" | "anniversary", _) => 2 * self.value,
            (_, "major factory") => 20,
            _ => 6,
        }
    }

    fn air_battle(&self, states: &mut States) {
        let jets = self.has_jets.map(|has| usize::from(has && self.is_global()));
        let [escort, bomber, interceptor] = match self.edition {
            "global" => [1, 1, 1],
            "balanced" => [2, 1, 2],
            "1942" => [1, 1, 2],
            "anniversary" => [1, 0, 2],
            _ => return,
        };
        let lose_interceptors = |it: &mut State| {
            it.interceptors = it.interceptors.saturating_sub(std::mem::take(&mut it.held[1]))
        };
        states.roll(
            |it| it.planes[0],
            |it, face| it.held[1] += usize::from(face <= escort + jets[0]),
        );
        states.roll(
            |it| it.planes[1] + it.planes[2],
            |it, face| it.held[1] += usize::from(face <= bomber),
        );
        if self.edition == "1942" {
            states.then(lose_interceptors);
        }
        states.roll(
            |it| it.interceptors,
            |it, face| it.held[0] += usize::from(face <= interceptor + jets[1]),
        );
        states.then(lose_interceptors);
        states.then(|state| lose_planes(state, 0));
    }

    /// The mean damage and losses, and the chance of each amount of damage.
    fn play(&self, random: Option<&mut Rng>) -> ([f64; 3], BTreeMap<usize, f64>) {
        let start =
            State { planes: self.planes, interceptors: self.interceptors, ..State::default() };
        let mut states = States(BTreeMap::from([(start, 1.0)]), random);
        self.air_battle(&mut states);
        let first_raider = if self.target.contains("base") { 1 } else { 2 };
        if self.has_gun || self.is_global() || self.edition == "1942" {
            let value = 1 + usize::from(self.has_radar);
            states.roll(
                |it| it.planes[first_raider..].iter().sum(),
                |it, face| it.held[0] += usize::from(face <= value),
            );
            states.then(|state| lose_planes(state, first_raider));
        }
        states.roll(|it| it.planes[1] * (2 - first_raider), |it, face| it.damage += face);
        let (dice, adds) = match self.edition {
            _ if !self.is_heavy => (1, true),
            "revised" => (2, true),
            "classic" => (3, true),
            _ => (2, false),
        };
        for bomber in 0..self.planes[2] {
            let read = |it: &mut State, face| {
                it.held[0] = if adds { it.held[0] + face } else { it.held[0].max(face) }
            };
            states.roll(|it| if it.planes[2] > bomber { dice } else { 0 }, read);
            states.then(|it| {
                it.damage += match std::mem::take(&mut it.held[0]) {
                    0 => 0,
                    roll if self.edition == "revised" => roll.min(self.value),
                    roll => roll + if self.is_global() { 2 } else { 0 },
                }
            });
        }

        let bomber = match self.edition {
            "balanced" => 14,
            "revised" | "classic" => 15,
            _ => 12,
        };
        let (mut means, mut chances) = ([0.0; 3], BTreeMap::new());
        for (state, chance) in states.0 {
            let damage = state.damage.min(self.limit() - self.damage);
            let lost: usize = (0..3)
                .map(|kind| [10, 11, bomber][kind] * (self.planes[kind] - state.planes[kind]))
                .sum();
            let each = [damage, lost, 10 * (self.interceptors - state.interceptors)];
            means.iter_mut().zip(each).for_each(|(mean, figure)| *mean += chance * figure as f64);
            *chances.entry(damage).or_default() += chance;
        }
        (means, chances)
    }

    fn as_the_defender_would(self) -> Self {
        let swing = |raid: &Self| {
            let [damage, lost, destroyed] = raid.play(None).0;
            damage - lost + destroyed
        };
        let grounded = Self { interceptors: 0, ..self };
        if swing(&grounded) < swing(&self) { grounded } else { self }
    }

    fn random(random: &mut Rng) -> Self {
        let edition = random
            .choice(["global", "global", "balanced", "1942", "anniversary", "revised", "classic"])
            .unwrap();
        let is_global = ["global", "balanced"].contains(&edition);
        let targets = ["major factory", "major factory", "minor factory", "air base", "naval base"];
        let mut knows =
            |editions: &[&str]| (is_global || editions.contains(&edition)) && random.bool();
        let old = ["anniversary", "revised", "classic"];
        Self {
            edition,
            is_heavy: knows(&old),
            has_radar: knows(&old[..1]),
            has_jets: [knows(&old), knows(&old)],
            planes: [
                random.usize(..4),
                if is_global { random.usize(..3) } else { 0 },
                random.usize(1..5),
            ],
            interceptors: random.usize(..5),
            target: if is_global { random.choice(targets).unwrap() } else { "factory" },
            value: random.usize(2..=10),
            damage: random.usize(..5),
            has_gun: random.bool(),
        }
    }

    fn ask(&self) -> Answer {
        let Self {
            edition,
            planes: [fighters, tactical, bombers],
            interceptors,
            target,
            value,
            damage,
            ..
        } = self;
        let word = |has: bool, word| if has { word } else { "" };
        let attacker =
            [word(self.is_heavy, "heavy bombers,"), word(self.has_jets[0], "jets,")].concat();
        let defender = [
            word(self.has_gun, "aa,"),
            word(self.has_radar, "radar,"),
            word(self.has_jets[1], "jets,"),
        ]
        .concat();
        ask(&format!(
            "/raid attacker:{attacker}{fighters} ftr, {tactical} tac, {bombers} bmb edition:{edition} \
             defender:{defender}{target} {value}, {damage} damage, {interceptors} ftr"
        ))
    }
}

const MEANS: [&str; 3] = ["damage", "attacker.ipc_lost", "defender.ipc_lost"];

#[test]
fn raids_agree_with_following_every_die() {
    let mut random = Rng::with_seed(31);
    for _ in 0..200 {
        let raid = Raid::random(&mut random);
        let (answer, (means, chances)) = (raid.ask(), raid.as_the_defender_would().play(None));
        let chances =
            chances.into_iter().map(|(damage, chance)| (format!("chances.{damage}"), chance));
        for (key, plain) in MEANS.map(String::from).into_iter().zip(means).chain(chances) {
            assert!(
                (figure(&answer, &key) - plain).abs() < 1e-10,
                "{raid:?}: {key} is not {plain}"
            );
        }
        assert_reads_back(&answer);
    }
}

#[test]
fn raids_agree_with_real_dice() {
    const GAMES: usize = 2000;
    let mut random = Rng::with_seed(32);
    for _ in 0..25 {
        let raid = Raid::random(&mut random);
        let flown = raid.as_the_defender_would();
        let games: Vec<_> = (0..GAMES).map(|_| flown.play(Some(&mut random)).0).collect();
        for (index, key) in MEANS.into_iter().enumerate() {
            let exact = figure(&raid.ask(), key);
            let mean = |power| {
                games.iter().map(|it| (it[index] - exact).powi(power)).sum::<f64>() / GAMES as f64
            };
            assert!(
                mean(1).abs() < 4.5 * (mean(2) / GAMES as f64).sqrt() + 0.01,
                "{raid:?}: {key}"
            );
        }
    }
}

#[test]
fn known_figures() {
    for (raid, damage, swing) in [
        ("attacker:1 bmb defender:major factory", 55.0 / 12.0, 31.0 / 12.0),
        ("attacker:6 bmb defender:minor factory low luck", 6.0, -6.0),
        ("attacker:5 bmb defender:factory 10 edition:1942", 14.329007261845, 4.329007261845),
        ("attacker:3 bmb defender:factory 3, aa edition:revised", 6.25, -1.25),
        ("attacker:2 heavy bombers defender:major factory, radar", 233.0 / 27.0, 17.0 / 27.0),
    ] {
        assert_figures(&format!("/raid {raid}"), &[("damage", damage), ("ipc_swing", swing)]);
    }
}

#[test]
fn the_defender_intercepts_only_when_that_serves_it() {
    let escorted = "/raid attacker:3 bmb 2 ftr defender:major factory, 3 ftr";
    assert_figures(escorted, &[("ipc_swing_opposed", 10.934054668845), ("defender.ipc_lost", 0.0)]);
    assert_says(escorted, &["Defender does not intercept"]);
    assert_says("/raid attacker:1 bmb defender:major factory, 3 ftr", &["Defender intercepts"]);
}

#[test]
fn low_luck_adds_up_the_air_battle_and_the_aa_fire() {
    // Six interceptors down one bomber and lose one, and five AA dice hit once 5 times in 6.
    let raid = "/raid attacker:6 bmb defender:minor factory, 6 ftr low_luck:true";
    assert_figures(raid, &[("ipc_swing_opposed", 6.0 + 10.0 - 12.0 - 10.0)]);
}

#[test]
fn players_words_are_read() {
    let plain = ask("/raid attacker:3 bmb, 2 ftr defender:major factory, 3 ftr, 4 damage");
    for typed in [
        "attacker:3 strats 2 escorts defender:major 3 interceptors 4 dmg",
        "attacker:3 bombers with 2 escort fighters defender:major IC damage 4, 3 UK fighters",
        "attacker:3b 2f defender:1 factory_major 4 damage 3 ftr",
    ] {
        assert_eq!(ask(&format!("/raid {typed}")).canonical(), plain.canonical(), "{typed}");
    }
    let in_1942 =
        |typed| figure(&ask(&format!("/raid attacker:5 bmb defender:{typed} 1942")), "damage");
    for typed in ["factory 8 2 ftr", "8 factory, 2 ftr", "factory (8), 2 ftr"] {
        assert_eq!(in_1942(typed), in_1942("factory 8, 2 ftr"), "{typed}");
    }
}

#[test]
fn one_box_tells_a_raid_from_a_battle() {
    for (question, command) in [
        ("3 bmb 2 ftr vs major factory, 3 ftr", "raid"),
        ("3 bmb vs factory 8 1942", "raid"),
        ("3 bmb 2 ftr vs 3 ftr", "battle"),
        ("3 bmb vs 2 inf, major factory", "battle"),
        ("3 ftr vs 2 ftr, air base", "battle"),
    ] {
        let answer = ask(&format!("/odds question:{question}"));
        assert_eq!(answer.canonical().unwrap().command(), command, "{question}");
    }
}

#[test]
fn a_search_finds_the_best_swing() {
    let swing = |count| {
        figure(&ask(&format!("/raid attacker:{count} bmb defender:major factory")), "ipc_swing")
    };
    let best = (1..12).max_by(|one, other| swing(*one).total_cmp(&swing(*other))).unwrap();
    assert_figures("/raid attacker:? bmb defender:major factory", &[("solved", best.into())]);
    assert_figures("/raid attacker:? bmb defender:minor factory, 6 damage", &[("solved", 0.0)]);
    assert_says(
        "/raid attacker:3 bmb (1 bmb or 2 ftr) defender:major factory, 3 ftr",
        &["Best is 1 bmb"],
    );
}

#[test]
fn what_changes_nothing_is_shown() {
    for (raid, says) in [
        ("2 bmb 1 ftr defender:major factory", "1 fighter (there are no interceptors)"),
        ("2 bmb 1 tac defender:major factory", "they can bomb only a base"),
        ("2 bmb 1 tac defender:major factory, 1 ftr", "only fight in the air"),
        ("2 bmb defender:major factory, 5 inf, aa", "5 infantry (no part in a raid)"),
        ("2 bmb defender:major factory 8, aa", "the target has AA of its own"),
        ("2 bmb defender:factory 8, 2 ftr edition:revised", "no air battle"),
        ("2 bmb defender:factory, 3 damage edition:classic", "`3 damage`"),
        ("2 bmb, super subs defender:air base", "`super subs`"),
        ("2 bmb defender:factory 8, radar edition:anniversary", "`radar`"),
    ] {
        assert_says(&format!("/raid attacker:{raid}"), &[says]);
    }
}

#[test]
fn what_cannot_be_a_raid_is_refused() {
    for (raid, says) in [
        ("2 bmb defender:factory 3 edition:1941", "1941 has no bombing raids"),
        ("2 bmb defender:factory", "major or minor"),
        ("2 bmb defender:factory edition:1942", "the territory's value"),
        ("2 bmb defender:air base edition:1942", "has no bases"),
        ("2 bmb defender:3 ftr", "no target"),
        ("2 bmb defender:major factory, air base", "second target"),
        ("2 bmb defender:minor factory, 7 damage", "0 to 6"),
        ("2 ftr defender:major factory", "no bombers"),
        ("2 bmb 1 inf defender:major factory", "only planes"),
        ("101 bmb defender:major factory", "limit is 100"),
        ("2 heavy bombers defender:factory 8 edition:1942", "no heavy bombers"),
        ("2 bmb, rockets defender:major factory", "not covered"),
    ] {
        assert_refused(&format!("/raid attacker:{raid}"), &[says]);
    }
}
