//! Powers that give more attacks in a turn.

use super::terms::*;
use crate::games::heroscape::rules::effect::{Again, Luck, Price, Streak};

pub const fn again(again: Again) -> Clause {
    attacking(Effect::Again(again)).normal()
}

pub const fn streak(streak: Streak) -> Clause {
    again(Again::While(streak))
}

pub const SWEEP: Clause = again(Again::Sweep);
pub const DIFFERENT: Clause = again(Again::DifferentFigures);
pub const HALF_A_WOUND: Price = Price::Wound(10);
const ONE_MORE: Clause = again(Again::Attack(0));

pub const fn sweeping(name: &'static str, clauses: &'static [Clause]) -> Rule {
    row(name, clauses).counting("figures in reach", 10, 0)
}

const fn fortune(results: &'static [(Roll, Luck)]) -> Clause {
    again(Again::Fortune(results))
}

#[rustfmt::skip]
pub const AGAIN: &[Rule] = &[
    row("Double Attack", &[ONE_MORE]),
    row("Double Assault", &[ONE_MORE.adjacent()]),
    row("Dragon Assault", &[ONE_MORE.adjacent(), ATTACK_N.adjacent().first_attack()]).counting("1 if it flew", 1, 0),
    row("Lethal to the Bone", &[ONE_MORE.adjacent()]),
    row("Swashbuckler", &[again(Again::Attack(2)).adjacent()]),
    row("Personal Arsenal", &[again(Again::Attack(-2))]),
    row("Volley Unto Himself", &[ONE_MORE.within(6), ONE_MORE.within(3)]),
    row("Feral Rage", &[ONE_MORE, ONE_MORE, DIFFERENT]),
    row("The Blade Thirsts", &[again(Again::ForAWound)]).also(&["blade thirsts"]),
    row("Overextend Attack", &[again(Again::ForAWound).once_a_round()]).also(&["overextend"]),
    row("Battle Surge", &[ONE_MORE.once_a_round()]),
    row("Fire When Ready", &[ONE_MORE.once_a_round().in_matchup()]),
    row("One Twin Feels What the Other Twin Feels", &[defending(Effect::SharedLife), ONE_MORE.in_matchup()]),
    row("Hydra Heads", &[again(Again::Heads(4))]),
    row("Flailing Tentacles", &[again(Again::Heads(3))]),

    sweeping("Whirlwind Assault", &[SWEEP]).also(&["whirlwind"]),
    sweeping("Shaolin Assault", &[SWEEP]),
    sweeping("Master's Assault", &[SWEEP]),
    sweeping("Out of Control", &[SWEEP]).board("it has four wounds or more"),
    sweeping("Flail Hurricane", &[fortune(&[(On(11), Luck::Sweep)])]),

    row("Frenzy", &[again(Again::Turn(On(16))).only(Clause::ATTACKS)]),
    row("Battle Frenzy", &[streak(Streak::Rolls(Named))]).d20(16),
    row("Archer's Glory", &[streak(Streak::Kills).ranged().against(UNIQUE).against(HERO)]),

    row("Stinger Drain", &[again(Again::Gamble(&[(Sure, Luck::LosesFigureAndTurn), (On(5), Luck::Dice(0)), (On(10), Luck::Dice(1))]))]),
    row("Unleashed Fury", &[fortune(&[
        (Sure, Luck::LosesFigure), (On(2), Luck::Dice(1)), (On(7), Luck::Dice(2)),
        (On(12), Luck::Dice(3)), (On(16), Luck::Dice(4)), (On(20), Luck::Dice(8)),
    ])]),
    row("Wyrmling Bonding", &[fortune(&[(Sure, Luck::Swarm(2))]).only(Clause::ATTACKS).in_matchup()]),
    row("Hive Swarm", &[fortune(&[(On(13), Luck::Swarm(2)), (On(17), Luck::Swarm(3))])]),
];
