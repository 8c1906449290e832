//! The answer as it is first seen: its headline, its findings and its chart.

mod advice;
mod caveats;
mod details;
mod names;

pub use details::working;

use self::names::{Loss, Pairing, favourite, losses, pairings};
use super::question::{Aim, Kind, Question};
use super::rules::{self, Effect, Side, Sides};
use super::solver::{self, Turn};
use super::wording::{self, harm_plot};
use super::{Odds, notation, unused};
use crate::dice::Chance;
use crate::question::Score;
use crate::report::Figure::{Decimal, WithOdds};
use crate::report::{
    Bar, Fact, Facts, Marker, Plot, Point, Rank, Share, Tint, abridged, applying, fact,
};

const TINTS: Sides<Tint> = Sides { good: Tint::First, evil: Tint::Second };

pub fn facts(question: &Question, odds: &Odds) -> Facts {
    let favourite = favourite(|side| odds.sides[side].wins);
    // A question may ask more than who wins. The first of these that applies gives the headline.
    let asked = [advice::now, aim, lasting, heroic_combat, strikes_alone];
    let mut asked = asked.into_iter().filter_map(|facts| facts(question, odds)).flatten();
    let (headline, advice) = (asked.next(), advice::so_far(question, odds));
    let (is_who_wins, is_plain) = (headline.is_none(), headline.is_none() && advice.is_none());
    let wins = WithOdds(odds.sides[favourite].wins);
    let headline = headline.unwrap_or(fact!("{} {}", question.does(favourite, "win"), wins));
    let (winner, losses) = first_turn(question, odds, is_who_wins);
    let knows_no_kills = odds.sides.iter().all(|side| side.kills.is_none());
    let might = Side::BOTH.into_iter().filter_map(|side| cost_of_might(question, odds, side));
    let to_add = what_to_add(question, odds);
    let rolls = wound_rolls(question, odds).filter(|_| is_plain && to_add.is_none());
    let (title, plots) = chart(question, odds, favourite);
    caveats::warned(Facts::new(headline), question, odds)
        .findings(Rank::High, advice.into_iter().chain(asked))
        // The chart shows who wins, so that is soon given up.
        .findings(Rank::Low, winner)
        .findings(Rank::High, losses)
        .findings(Rank::Middle, (is_plain && knows_no_kills).then(|| details::ties(question, odds)))
        .findings(Rank::Middle, to_add)
        .findings(Rank::Low, rolls)
        .findings(Rank::Middle, might.chain(first_targets(question, odds)))
        .findings(Rank::High, other_fights(question, odds))
        .findings(Rank::Middle, advice::two_hands(question, odds))
        .unused(caveats::unused(question, &odds.fight))
        .titled_chart(title, plots)
        .footer([question.edition.title()])
        .footer(caveats::policy(question, odds))
        .details(details::details(question, odds))
        .assume(caveats::assumptions(question, odds))
}

fn wins(question: &Question, odds: &Odds, side: Side) -> Fact {
    fact!("{} {}", question.does(side, "win"), odds.sides[side].wins)
}

/// The chance to win that the headline does not give, and who dies.
fn first_turn(question: &Question, odds: &Odds, is_who_wins: bool) -> (Option<Fact>, Vec<Fact>) {
    let favourite = favourite(|side| odds.sides[side].wins);
    let winner = wins(question, odds, if is_who_wins { favourite.enemy() } else { favourite });
    if question.is_strikes_alone() {
        return (None, Vec::new());
    } else if question.turns > 1 {
        return (Some(fact!("In the first turn, {}", winner)), Vec::new());
    }
    let is_advised = odds.counsel.is_some() && !is_who_wins;
    let is_at_risk = |side: &Side| !(is_advised && odds.sides[*side].wins.is_certain());
    let sides = [favourite.enemy(), favourite].into_iter().filter(is_at_risk);
    let losses = sides.filter_map(|side| losses(question, odds, side));
    ((!is_advised).then_some(winner), losses.map(|it| in_one_line(&it)).collect())
}

/// "Troll dies 12.3%, loses Wounds 55.0%".
fn in_one_line(losses: &[Loss]) -> Fact {
    let each = losses.iter().enumerate().map(|(index, Loss { subject, predicate, chance })| {
        match index > 0 && *subject == losses[0].subject {
            true => fact!("{predicate} {}", *chance),
            false => fact!("{subject} {predicate} {}", *chance),
        }
    });
    Fact::joined(each, ", ")
}

/// The likelier killer comes first, or the side that is in more danger.
fn aim(question: &Question, odds: &Odds) -> Option<Vec<Fact>> {
    let are_alone = Side::BOTH.into_iter().all(|side| question.is_alone(side));
    let is_how_long_they_last = question.aim == Aim::Survive && question.turns > 1 && are_alone;
    if question.aim == Aim::Win || is_how_long_they_last || question.is_strikes_alone() {
        return None;
    }
    let known = |side| Some((question.aim_in_words(side), odds.of_aim(question.aim, side)?));
    let mut chances = Vec::from_iter(Side::BOTH.into_iter().filter_map(known));
    chances.sort_by(|one, other| one.1.value().total_cmp(&other.1.value()));
    if question.aim == Aim::Kill {
        chances.reverse();
    }
    Some(chances.into_iter().map(|(aim, chance)| fact!("{aim} {}", chance)).collect())
}

/// In a fight of several turns: those turns, and the side that is less likely to see them out.
fn turns<'a>(question: &Question, odds: &'a Odds) -> Option<(&'a [Turn], Side)> {
    let turns = odds.turns.as_deref().filter(|_| question.turns > 1)?;
    let last = turns.last()?.stands;
    Some((turns, if last.evil.value() < last.good.value() { Side::Evil } else { Side::Good }))
}

fn lasts(question: &Question, turns: &[Turn], side: Side) -> Fact {
    let count = turns.len();
    fact!("{} {count} turns {}", question.does(side, "last"), turns[count - 1].stands[side])
}

/// The turn by which a side is more likely to have fallen than not.
fn median(turns: &[Turn], side: Side) -> Option<u32> {
    (1..).zip(turns).find(|(_, turn)| turn.stands[side].value() < 0.5).map(|(number, _)| number)
}

fn lasting(question: &Question, odds: &Odds) -> Option<Vec<Fact>> {
    let (turns, weaker) = turns(question, odds)?;
    let falls =
        median(turns, weaker).map(|turn| fact!("Likelier than not to fall by turn {}", turn));
    let [weaker, stronger] = [weaker, weaker.enemy()].map(|side| lasts(question, turns, side));
    Some([weaker].into_iter().chain(falls).chain([stronger]).collect())
}

fn heroic_combat(question: &Question, odds: &Odds) -> Option<Vec<Fact>> {
    let declared = Side::BOTH.into_iter().filter(|it| question.has(*it, Effect::SeeksEveryKill));
    let each = declared.filter_map(|side| {
        let chance = WithOdds(odds.sides[side].kills_all?);
        Some(fact!("{} every enemy {}", question.does(side, "slay"), chance))
    });
    Some(each.collect())
}

fn strikes_alone(question: &Question, odds: &Odds) -> Option<Vec<Fact>> {
    let assault = odds.fight.assaults.good.as_ref().filter(|_| question.is_strikes_alone())?;
    let losses = losses(question, odds, Side::Evil)?;
    let (first, others) = losses.split_first()?;
    let subject = if first.subject == "Evil's model" { "The target" } else { &first.subject };
    let mut facts = vec![fact!("{subject} {} {}", first.predicate, WithOdds(first.chance))];
    let rolls = pairings(question, Side::Good, assault);
    facts.extend(abridged(rolls.iter().map(|roll| Fact::from(roll.in_words())), 2));
    for Loss { subject, predicate, chance } in others {
        let subject = if *subject == first.subject { "It" } else { subject };
        facts.push(fact!("{subject} {predicate} {}", *chance));
    }
    facts.push(fact!("{} wounds on average", Decimal(odds.sides.good.wounds?, 2)));
    Some(facts)
}

/// Only where each side has one roll to wound. The details have the rest.
fn wound_rolls(question: &Question, odds: &Odds) -> Option<Fact> {
    let mut each = Vec::new();
    for side in Side::BOTH {
        let Some(assault) = odds.fight.strikes(side) else { continue };
        let [only]: [Pairing; 1] = pairings(question, side, assault).try_into().ok()?;
        let needs = only.needs().unwrap_or("nothing".to_owned());
        each.push(fact!("{} {needs}", question.does(side, "wound")));
    }
    (!each.is_empty()).then(|| Fact::beside(each))
}

fn what_to_add(question: &Question, odds: &Odds) -> Option<Fact> {
    let mut unknown = Side::BOTH.into_iter().filter(|side| odds.fight.assaults[*side].is_none());
    Some(match (unknown.next()?, unknown.next()) {
        (side, None) => fact!("For {side}'s kills, add {}", question.missing_stats(side)),
        _ => "For kills, add Strength and Defence: `S4 D5`".into(),
    })
}

fn first_targets(question: &Question, odds: &Odds) -> Option<Fact> {
    let each = Vec::from_iter(Side::BOTH.into_iter().filter_map(|side| {
        let target = details::first_target(question, odds, side)?;
        Some(fact!("{} {target} first", question.does(side, "strike")))
    }));
    (!each.is_empty()).then(|| Fact::beside(each))
}

/// "Aragorn spends 1.2 Might. With none: wins 61.0%, kills 6.8%".
fn cost_of_might(question: &Question, odds: &Odds, side: Side) -> Option<Fact> {
    // With every die down, the headline says what to spend.
    let kept = odds.keeping_might(side).filter(|_| advice::now(question, odds).is_none())?;
    let stands = |side| kept.last_turn().map(|turn| turn.stands[side]);
    let kills = ("kills", kept.of_aim(Aim::Kill, side));
    let figures = match question.aim_of(side) {
        Aim::Win if question.turns > 1 => {
            vec![("lasts", stands(side)), ("the enemy", stands(side.enemy()))]
        }
        Aim::Win => vec![("wins", Some(kept.sides[side].wins)), kills],
        Aim::Kill => vec![kills],
        Aim::Survive => vec![("loses nobody", kept.of_aim(Aim::Survive, side))],
    };
    let known =
        Vec::from_iter(figures.iter().filter_map(|(verb, it)| Some(format!("{verb} {}", (*it)?))));
    let with_none = (!known.is_empty()).then(|| format!(". With none: {}", known.join(", ")));
    let spent = Decimal(odds.might_spent(side), 1);
    Some(fact!("{} {spent} Might{}", question.does(side, "spend"), with_none))
}

/// Where no Fight was typed.
fn other_fights(question: &Question, odds: &Odds) -> Option<Fact> {
    let wins = |higher: Side| Some(odds.comparisons[higher].higher_fight.as_ref()?.sides.good.wins);
    let (name, higher, lower) = (question.name(Side::Good), wins(Side::Good)?, wins(Side::Evil)?);
    Some(fact!("{name} with the higher Fight wins {}, and with the lower {}", higher, lower))
}

/// The chart's title and its plots.
fn chart(question: &Question, odds: &Odds, favourite: Side) -> (Fact, Vec<Plot>) {
    if let Some((turns, side)) = turns(question, odds) {
        let chances = [Chance::CERTAIN].into_iter().chain(turns.iter().map(|it| it.stands[side]));
        let points = (0_u8..).zip(chances).map(|(turn, chance)| Point::new(turn, chance)).collect();
        let markers =
            Vec::from_iter(median(turns, side).map(|it| Marker::new(it, format!("turn {it}"))));
        let curve = Plot::Curve { points, caption: "turns fought".into(), markers, target: None };
        return (lasts(question, turns, side), vec![curve]);
    } else if question.is_strikes_alone() {
        let own = &odds.sides.good;
        let [dies, hurt] = [own.kills_any, own.hurts].map(|it| it.unwrap_or(Chance::IMPOSSIBLE));
        let title = fact!("{} {}", question.does(Side::Good, "kill"), dies);
        return (title, vec![harm_plot(dies, hurt)]);
    }
    let mut bars = Vec::new();
    for side in [favourite.enemy(), favourite] {
        for Loss { subject, predicate, chance } in losses(question, odds, side).unwrap_or_default()
        {
            // A loss has the colour of the side that deals it.
            bars.push(Bar::chance(format!("{subject} {predicate}"), chance, TINTS[side.enemy()]));
        }
    }
    if bars.is_empty() {
        let roll = &odds.first_roll;
        let higher =
            |it: Side| Bar::chance(format!("{it} rolls higher"), roll.higher[it], TINTS[it]);
        let tied = Bar::chance("The dice tie", roll.tied, Tint::Neutral);
        bars = vec![higher(Side::Good), tied, higher(Side::Evil)];
    }
    let shares = Side::BOTH.map(|it| Share::new(question.name(it), odds.sides[it].wins, TINTS[it]));
    (wins(question, odds, favourite), vec![Plot::shares(shares), Plot::bars(bars)])
}

/// If two have the same chance of the aim, the better trade of models decides, and then of wounds.
pub fn score(question: &Question, odds: &Odds, side: Side) -> Score {
    let (own, aim, spent) = (&odds.sides[side], question.aim_of(side), odds.might_spent(side));
    let (kills, loses) = (own.kills_any, odds.sides[side.enemy()].kills_any);
    let figures = applying([
        (aim != Aim::Win, fact!("wins {}", own.wins)),
        (kills.is_none(), fact!("best dice tied {}", odds.first_roll.tied)),
        (aim != Aim::Kill && kills.is_some(), fact!("kills {}", kills)),
        (aim != Aim::Survive && loses.is_some(), fact!("loses a model {}", loses)),
        (spent > 0.0, fact!("spends {} Might", Decimal(spent, 2))),
    ]);
    Score::new(odds.of_aim(aim, side), odds.trade(side), figures)
}
