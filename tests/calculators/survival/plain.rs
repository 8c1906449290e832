//! A plain solver that shares nothing with the real one: it turns over every face of every die,
//! and follows a squad one attack at a time.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::support::{ask, figure};

const FIGURE_POWERS: [&str; 15] = [
    "height",
    "+1 defense",
    "-1 defense",
    "reroll",
    "tough",
    "iron tough",
    "+1 shield",
    "shields of valor",
    "stealth dodge",
    "defensive agility",
    "one shield defense",
    "vanish 9",
    "stealth armor 15",
    "disappearing ninja",
    "counter strike",
];
const ATTACK_POWERS: [&str; 5] =
    ["height", "wait then fire", "+1 attack", "+1 skull", "deadly strike"];
const KINDS: [&[&str]; 4] = [&[], &["ranged"], &["special"], &["ranged", "special"]];

#[derive(Clone)]
struct Dice {
    count: i32,
    words: Vec<&'static str>,
}

#[derive(Clone)]
struct Squad {
    figures: i32,
    life: i32,
    wounds: i32,
    defense: Dice,
}

impl Dice {
    fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn one_for(&self, word: &str) -> i32 {
        self.has(word).into()
    }
}

/// The chance of each number of hits on `dice`, where `faces` says which results are hits.
fn hits(dice: i32, faces: &[bool]) -> BTreeMap<i32, f64> {
    let mut chances = BTreeMap::from([(0, 1.0)]);
    for _ in 0..dice {
        for (so_far, chance) in std::mem::take(&mut chances) {
            for is_hit in faces {
                *chances.entry(so_far + i32::from(*is_hit)).or_default() +=
                    chance / faces.len() as f64;
            }
        }
    }
    chances
}

/// The chance of each result: wounds to the figure, or as a negative number to the attacker.
fn results(defense: &Dice, attack: &Dice) -> BTreeMap<i32, f64> {
    let (normal, ranged) = (!attack.has("special"), attack.has("ranged"));
    let added =
        attack.one_for("height") + attack.one_for("wait then fire") + attack.one_for("+1 attack");
    let attack_dice = attack.count + if normal { added } else { 0 };
    let defense_dice = defense.count + defense.one_for("height") + defense.one_for("+1 defense")
        - defense.one_for("-1 defense");
    let two_rolls: Vec<bool> =
        (0..36).map(|roll| roll / 6 < 2 || (defense.has("reroll") && roll % 6 < 2)).collect();
    let saves = [
        ("vanish 9", 9),
        ("stealth armor 15", 15),
        ("disappearing ninja", if normal { 12 } else { 21 }),
    ];
    let failing = |needs: i32| (1..=20).filter(|roll| *roll < needs).count() as f64 / 20.0;
    let unsaved: f64 =
        saves.iter().filter(|save| defense.has(save.0)).map(|save| failing(save.1)).product();

    let mut results = BTreeMap::new();
    for (skulls, first) in hits(attack_dice, &[true, true, true, false, false, false]) {
        for (rolled, second) in hits(defense_dice, &two_rolls) {
            let skulls =
                skulls * (1 + attack.one_for("deadly strike")) + attack.one_for("+1 skull");
            let shields = rolled * (1 + defense.one_for("shields of valor"))
                + defense.one_for("+1 shield")
                + if normal { defense.one_for("tough") } else { 2 * defense.one_for("iron tough") };
            let dodges = if ranged {
                defense.has("stealth dodge")
            } else {
                normal && defense.has("defensive agility")
            };
            let result = match skulls - shields {
                spare @ ..0 if normal && !ranged && defense.has("counter strike") => spare,
                ..=0 => 0,
                _ if rolled > 0 && dodges => 0,
                _ if rolled > 0 && defense.has("one shield defense") => 1,
                wounds => wounds,
            };
            let stands = if result > 0 { unsaved } else { 1.0 };
            *results.entry(result).or_default() += first * second * stands;
            *results.entry(0).or_default() += first * second * (1.0 - stands);
        }
    }
    results
}

/// The chance that the figure vanishes, which it tries against any skull.
fn vanishes(defense: &Dice, attack: &Dice) -> f64 {
    let normal = !attack.has("special");
    let added =
        attack.one_for("height") + attack.one_for("wait then fire") + attack.one_for("+1 attack");
    let blank = 0.5_f64.powi(attack.count + if normal { added } else { 0 });
    let stays = |word, chance| if defense.has(word) { chance } else { 1.0 };
    let ninja_stays = if normal { stays("disappearing ninja", 0.55) } else { 1.0 };
    (1.0 - stays("vanish 9", 0.4) * ninja_stays)
        * if attack.has("+1 skull") { 1.0 } else { 1.0 - blank }
}

/// The chance of being alive after 0, 1, 2... attacks, until it is too small to matter.
/// `can_escape` is whether its last figure is alone.
fn alive(squad: &Squad, attacks: &[Dice], can_escape: bool) -> Vec<f64> {
    let results: Vec<_> = attacks.iter().map(|attack| results(&squad.defense, attack)).collect();
    let mut standing = BTreeMap::from([((squad.figures, squad.life - squad.wounds, false), 1.0)]);
    let mut alive = vec![1.0];
    for (place, (attack, results)) in attacks.iter().zip(&results).enumerate().cycle() {
        for ((figures, life, has_escaped), before) in std::mem::take(&mut standing) {
            let has_escaped = has_escaped && place > 0;
            let mut add =
                |after, chance: f64| *standing.entry(after).or_default() += before * chance;
            if has_escaped && !attack.has("ranged") {
                add((figures, life, true), 1.0);
                continue;
            }
            for (result, chance) in results {
                match life - result.max(&0) {
                    life @ 1.. => add((figures, life, has_escaped), *chance),
                    _ if figures > 1 => add((figures - 1, squad.life, false), *chance),
                    _ => {}
                }
            }
            if figures == 1 && can_escape {
                add((1, life, has_escaped), -vanishes(&squad.defense, attack));
                add((1, life, true), vanishes(&squad.defense, attack));
            }
        }
        alive.push(standing.values().sum());
        if alive.len() > attacks.len() && alive[alive.len() - 1] < 1e-12 {
            break;
        }
    }
    alive
}

fn command(squad: &Squad, attacks: &[Dice]) -> String {
    let Squad { figures, life, wounds, defense } = squad;
    let attacks: Vec<_> =
        attacks.iter().map(|it| format!("{} {}", it.count, it.words.join(" "))).collect();
    format!(
        "/survival figure:{figures}x D{} L{life} wounds {wounds} {} attack:{}",
        defense.count,
        defense.words.join(" "),
        attacks.join(" + ")
    )
}

#[track_caller]
fn assert_agrees(squad: &Squad, attacks: &[Dice]) {
    let command = command(squad, attacks);
    let answer = ask(&command);
    let check = |key: &str, expected: f64| {
        let found = figure(&answer, key);
        let is_near = (found - expected).abs() < 1e-9 * expected.max(1.0);
        assert!(is_near, "{command}: {key} is {found}, not {expected}");
    };
    let whole = alive(squad, attacks, true);
    check("attacks_to_kill", whole.iter().sum());
    check("dies", 1.0 - whole[attacks.len()]);
    check("median", whole.iter().take_while(|alive| **alive > 0.5 + 1e-12).count() as f64);
    for (attack, expected) in whole.iter().enumerate().take(3 * attacks.len()) {
        check(&format!("alive.{attack}"), *expected);
    }

    let one = Squad { figures: 1, ..squad.clone() };
    let survival = |one: &Squad| alive(one, attacks, squad.figures == 1).iter().sum::<f64>() - 1.0;
    check("average_survival", survival(&one));
    check("with_extra_life", survival(&Squad { life: one.life + 1, ..one.clone() }));
    let defense = Dice { count: one.defense.count + 1, ..one.defense.clone() };
    check("with_extra_defense", survival(&Squad { defense, ..one }));

    let first = results(&squad.defense, &attacks[0]);
    check("wounds.0", first.range(..=0).map(|(_, chance)| chance).sum());
    for (wounds, chance) in first.range(1..) {
        check(&format!("wounds.{wounds}"), *chance);
    }
    if first.range(..0).next().is_some() {
        check("counter_strike.chance", first.range(..0).map(|(_, chance)| chance).sum());
        let back = first.range(..0).map(|(wounds, chance)| -f64::from(*wounds) * chance);
        check("counter_strike.wounds", back.sum());
    }
}

#[test]
fn each_power_alone_agrees_in_each_kind_of_attack() {
    let squad = |words| Squad { figures: 2, life: 3, wounds: 1, defense: Dice { count: 3, words } };
    for kind in KINDS {
        for power in FIGURE_POWERS {
            assert_agrees(&squad(vec![power]), &[Dice { count: 4, words: kind.to_vec() }]);
        }
        for power in ATTACK_POWERS {
            assert_agrees(&squad(vec![]), &[Dice { count: 3, words: [kind, &[power]].concat() }]);
        }
    }
}

#[test]
fn powers_together_agree_in_mixed_runs() {
    let mut random = Rng::with_seed(2004);
    let some = |random: &mut Rng, words: &[&'static str]| -> Vec<_> {
        words.iter().copied().filter(|_| random.u8(..5) == 0).collect()
    };
    for _ in 0..150 {
        let life = random.i32(1..=4);
        let defense = Dice { count: random.i32(0..=3), words: some(&mut random, &FIGURE_POWERS) };
        let squad =
            Squad { figures: random.i32(1..=3), life, wounds: random.i32(0..life), defense };
        let attack = |_| Dice {
            count: random.i32(4..=6),
            words: [KINDS[random.usize(..4)], &some(&mut random, &ATTACK_POWERS)].concat(),
        };
        let attacks: Vec<_> = (0..=life % 3 + squad.figures % 2).map(attack).collect();
        assert_agrees(&squad, &attacks);
    }
}

#[test]
fn a_median_found_in_leaps_agrees() {
    let dice = |count| Dice { count, words: vec![] };
    for (figures, life, defense, attacks) in [
        (1, 1, 13, vec![dice(1)]),
        (3, 2, 10, vec![dice(1), dice(0), dice(2)]),
        (4, 5, 11, vec![dice(2), dice(3)]),
    ] {
        let squad = Squad { figures, life, wounds: life / 2, defense: dice(defense) };
        assert!(figure(&ask(&command(&squad, &attacks)), "attacks_to_kill") > 250.0);
        assert_agrees(&squad, &attacks);
    }
}
