use crate::support::{ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure};

/// The best die of every roll of so many dice, which is 0 for none.
fn best_dice(dice: u32) -> Vec<u32> {
    (0..dice).fold(vec![0], |bests, _| {
        bests.iter().flat_map(|best| (1..=6).map(|face| face.max(*best))).collect()
    })
}

/// The caster picks how much Might to spend, and then the target does.
fn sticks(value: u32, [dice, might]: [u32; 2], [its_dice, its_might]: [u32; 2]) -> f64 {
    let (casts, resists) = (best_dice(dice), best_dice(its_dice));
    let unresisted = |result: u32| {
        let holds =
            |best: &&u32| **best == 0 || (0..=its_might).all(|spent| **best + spent < result);
        if result < value { 0 } else { resists.iter().filter(holds).count() }
    };
    let best_play =
        |best: &u32| (0..=might).map(|spent| unresisted((best + spent).min(6))).max().unwrap();
    casts.iter().map(best_play).sum::<usize>() as f64 / (casts.len() * resists.len()) as f64
}

#[test]
fn the_solver_agrees_with_counting_every_roll() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..80 {
        let (value, [dice, might]) = (rng.u32(2..=6), [rng.u32(1..=3), rng.u32(..3)]);
        let [its_dice, its_might] = [rng.u32(..3), rng.u32(..3)];
        assert_figures(
            &format!(
                "/cast caster:{value}+ dice{dice} M{might} resist:dice{its_dice} M{its_might}"
            ),
            &[
                ("casts", sticks(value, [dice, might], [0, 0])),
                ("sticks", sticks(value, [dice, might], [its_dice, its_might])),
                ("one_more_die.caster", sticks(value, [dice + 1, might], [its_dice, its_might])),
                ("one_more_die.resist", sticks(value, [dice, might], [its_dice + 1, its_might])),
            ],
        );
    }
}

#[test]
fn words_come_down_to_dice() {
    for (typed, plain) in [
        ("caster:4+ Will2 resist:Will1", "caster:4+ dice2 resist:dice1"),
        (
            "caster:4+ resist:dice1 resistant heroic resolve fortify spirit",
            "caster:4+ resist:dice4",
        ),
        ("caster:4+ resist:resistant to magic", "caster:4+ resist:dice1"),
        ("caster:{Wizard = F5 M1 Will6} 4+ resist:{Hero = F5 Will3}", "caster:4+ M1 resist:dice1"),
        ("caster:4+ resist:{Orc = F3}", "caster:4+"),
        ("caster:4+ channelled resist:dice1", "caster:4+ M5 resist:dice1"),
        ("caster:4+ channelled edition:2018", "caster:4+"),
    ] {
        let [one, other] = [typed, plain].map(|options| ask(&format!("/cast {options}")));
        assert_eq!(figure(&one, "sticks"), figure(&other, "sticks"), "{typed}");
        assert_reads_back(&one);
    }
    assert_says("/cast caster:4+ channelled edition:2018", &["`channelled` (not in this edition)"]);
    assert_refused("/cast caster:{Wizard = F5 Will2} 4+ dice3", &["Will of 2"]);
    assert_refused("/cast caster:dice2", &["no casting value"]);
    assert_refused("/cast caster:2x 4+", &["one caster"]);
}
