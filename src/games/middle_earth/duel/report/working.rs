//! The steps from the dice to the answer.

use super::details;
use super::rolls::{Pairing, pairings};
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Side, Sides};
use crate::games::middle_earth::solver::Assault;
use crate::games::middle_earth::wording::abridged;
use crate::report::{Section, Table, counted, decimal, fraction, fractions, percent};

const MOST_ROLLS: usize = 4;
const LATER_TURNS: &str = "Each way that a turn can leave the Wounds, Fate and Might is solved as a new fight, from the last turn back to the first";

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let wounds = Side::BOTH.into_iter().filter_map(|side| {
        let assault =
            odds.fight.assaults[side].as_ref().filter(|assault| !assault.strikers.is_empty())?;
        Some(Section::lines(format!("{side}'s strikes"), strikes(question, odds, side, assault)))
    });
    [best_dice(question, odds), Section::lines("The duel", duel(question, odds))]
        .into_iter()
        .filter(|_| !question.is_strikes_alone())
        .chain(wounds)
        .chain((question.turns > 1).then(|| Section::lines("Later turns", [LATER_TURNS])))
        .collect()
}

fn best_dice(question: &Question, odds: &Odds) -> Section {
    let fighters = question.fighters();
    let Sides { good, evil } =
        Sides::from_fn(|side| fighters[side].iter().map(|fighter| fighter.dice).sum::<u8>());
    let mut table = Table::new(["Best", "Good", "Evil"]);
    let chances =
        fractions(&[odds.first_roll.best_die.good, odds.first_roll.best_die.evil].concat());
    for face in 0..6 {
        table.push([(face + 1).to_string(), chances[face].clone(), chances[6 + face].clone()]);
    }
    Section::table(format!("The best die: {good} against {evil}"), table)
}

fn duel(question: &Question, odds: &Odds) -> Vec<String> {
    let (first, roll) = (&odds.first_roll, &odds.fight.roll);
    let (higher, tied) = (first.higher.good.value(), first.tied.value());
    let share = roll.tie_break.share(Side::Good);
    let mut lines = vec![
        "The best of n plain dice is k with chance (k/6)^n - ((k-1)/6)^n".to_owned(),
        format!("Tied: each row's two chances multiplied, and added up = {}", fraction(tied)),
        format!("Good higher: each of Good's times Evil's lower ones = {}", fraction(higher)),
        format!("Evil higher: the rest = {}", fraction(first.higher.evil.value())),
        details::ties(question, odds),
    ];
    let sum = format!("{} + {} × {}", fraction(higher), fraction(tied), fraction(share));
    let wins = odds.sides.good.wins;
    let result = format!("{} = {}", fraction(wins.value()), percent(wins));
    if !roll.has_rerolls() && !roll.has_might() {
        lines.push(format!("Good wins {sum} = {result}"));
        return lines;
    }
    lines.push(format!(
        "If the dice stood, Good would win {sum} = {}",
        fraction(higher + tied * share)
    ));
    if roll.has_might() {
        lines.push(match question.turns > 1 && !odds.turn_at_a_time {
            true => {
                "Each bid of Might is weighed against what it is worth in later turns".to_owned()
            }
            false => "With Might, each die counts as the highest that its model can raise it to"
                .to_owned(),
        });
    }
    if roll.has_rerolls() {
        lines.push(
            "A side that is behind re-rolls its most promising die, and the other may answer"
                .to_owned(),
        );
    }
    lines.push(format!("Over every roll, Good then wins {result}"));
    for side in Side::BOTH.into_iter().filter(|side| roll.hands[*side].has_might()) {
        lines.push(format!(
            "{side} spends {} Might on the duel, on average",
            fraction(odds.sides[side].might_in_duel)
        ));
    }
    lines
}

fn strikes(question: &Question, odds: &Odds, side: Side, assault: &Assault) -> Vec<String> {
    let own = &odds.sides[side];
    let pairings = pairings(question, side, assault);
    let with_chance = |pairing: &Pairing| {
        let past_barrier = if pairing.has_barrier { 0.5 } else { 1.0 };
        let chances: Vec<_> =
            pairing.rolls.iter().map(|roll| fraction(roll.chance() * past_barrier)).collect();
        format!("{}: {} a roll", pairing.in_words(), chances.join(" or "))
    };
    let mut lines = abridged(pairings.iter().map(with_chance).collect(), MOST_ROLLS);
    let (Some(if_wins), Some(wounds), Some(kills)) =
        (own.wounds_if_wins, own.wounds, own.kills_any)
    else {
        return lines;
    };
    let wins = own.wins.value();
    lines.extend([
        format!(
            "Wounds if it wins: {} {}",
            how_wounds_add_up(assault, &pairings, if_wins),
            fraction(if_wins)
        ),
        format!(
            "Wounds overall: {} × {} = {}",
            fraction(wins),
            fraction(if_wins),
            decimal(wounds, 2)
        ),
        format!("{} falls in {} of wins", toughness(assault), fraction(kills.value() / wins)),
        format!(
            "A kill: {} × {} = {}",
            fraction(wins),
            fraction(kills.value() / wins),
            percent(kills)
        ),
    ]);
    lines
}

/// A plain product where that is the whole story.
fn how_wounds_add_up(assault: &Assault, pairings: &[Pairing], mean: f64) -> String {
    let strikes: u32 = assault.strikers.iter().map(|striker| u32::from(striker.strikes)).sum();
    if let [Pairing { rolls, is_doubled, .. }] = pairings
        && let [roll] = rolls[..]
    {
        let rolls = strikes << u8::from(*is_doubled);
        if (f64::from(rolls) * roll.chance() - mean).abs() < 1e-9 {
            return format!("{rolls} × {} =", fraction(roll.chance()));
        }
    }
    let how = if assault.has_might() { " and with the best use of Might" } else { "" };
    format!("strike by strike{how}, they come to")
}

fn toughness(assault: &Assault) -> String {
    let [target] = &assault.targets[..] else { return "At least one target".to_owned() };
    let wounds = counted(target.wounds, "Wound", "Wounds");
    match target.fate {
        0 => format!("The target, with {wounds},"),
        fate => format!("The target, with {wounds} and {fate} Fate (4+ each),"),
    }
}
