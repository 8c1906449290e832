//! The facts of a turn.

mod unused;
mod working;

pub use working::working;

use super::solver::BestOrder;
use super::{Odds, Question};
use crate::dice::{Chance, ROUNDING};
use crate::games::activation::rules::{Group, Rules, Tally, Target};
use crate::notation::shorten;
use crate::report::Figure::{Count, Decimal, Mean, WithOdds};
use crate::report::{
    Fact, Facts, Marker, Plot, Point, Rank, Section, Tint, applying, counted, fact,
};

/// The canonical form holds all of a longer list.
const LONGEST_LIST: usize = 450;
const CURVE_POINTS: usize = 50;

pub fn facts(question: &Question, odds: &Odds) -> Facts {
    let one_order = odds.moves_of_everyone();
    let aim = question.aim().zip(odds.at_least_need);
    let aim = aim.map(|(aim, chance)| fact!("{aim} {}", WithOdds(chance)));
    let facts = match one_order {
        Some(moves) if question.is_one_order() || question.moves_needed().is_some() => {
            of_one_order(question, odds, aim, moves)
        }
        _ => of_the_turn(question, odds, aim),
    };
    let is_best = odds.best_order.as_ref().is_some_and(|best| best.gain == 0.0);
    let turn = [reading(question)].into_iter();
    let turn = turn.chain(is_best.then(|| "This order is already the best".into()));
    facts
        .warn(hopeless(question))
        .unused(unused::unused(question))
        .footer(footer(question))
        .details([Section::lines("The turn", turn), working::counts(question, odds)])
        .details(working::each(question, odds))
        .details(working::moves(question, odds).filter(|_| one_order.is_none()))
        .assume(others(question, odds))
}

fn of_the_turn(question: &Question, odds: &Odds, aim: Option<Fact>) -> Facts {
    let (tally, plot) = (question.rules.counts, [counts(question, odds)]);
    let average = fact!("{}: {} on average", tally.heading(), Mean(odds.mean));
    let facts = match aim {
        Some(aim) => Facts::new(aim).finding(Rank::High, average).chart(plot),
        None => {
            Facts::new(average).titled_chart(fact!("{} {tally} on average", Mean(odds.mean)), plot)
        }
    };
    let better_order = odds.best_order.as_ref().filter(|best| best.gain > 0.0);
    facts
        .finding(Rank::High, usual(odds))
        .findings(Rank::High, better_order.map(order))
        .findings(Rank::Middle, odds.moves_of_everyone().map(how_far))
        .findings(Rank::Low, odds.moves.map(|moves| fact!("Moves: {} on average", Mean(moves))))
        .findings(Rank::Low, share(question, odds))
}

/// `moves` are the chances of at least one, two and three.
fn of_one_order(question: &Question, odds: &Odds, aim: Option<Fact>, moves: [Chance; 3]) -> Facts {
    let [once, twice, thrice] = moves.map(Chance::value);
    let exactly = [1.0 - once, once - twice, twice - thrice, thrice];
    let average = vec![Marker::average(once + twice + thrice)];
    let plot = Plot::columns("moves", &exactly, average, |moves| tint(moves, 1));
    let units = Mean(odds.mean);
    let count = match question.force_size() {
        Some(size) => fact!("Of its {size} units, {} move on average", units),
        None => fact!("Ordering until the first failure moves {} units on average", units),
    };
    let facts = match aim.filter(|_| question.moves_needed().is_some()) {
        Some(aim) => Facts::new(aim).finding(Rank::High, how_far(moves)),
        None => Facts::new(how_far(moves))
            .findings(Rank::High, [fact!("It fails {}", WithOdds(moves[0].complement())), count]),
    };
    facts.titled_chart(fact!("One order moves {}", moves[0]), [plot])
}

fn how_far([once, twice, thrice]: [Chance; 3]) -> Fact {
    let later = [fact!("twice or more {}", twice), fact!("three times {}", thrice)];
    Fact::beside([fact!("One order moves {}", once)].into_iter().chain(later))
}

fn tint(count: usize, need: u32) -> Tint {
    if count < need as usize { Tint::Neutral } else { Tint::First }
}

fn counts(question: &Question, odds: &Odds) -> Plot {
    let (spread, tally, need) = (&odds.spread, question.rules.counts, question.count_needed());
    let needed = need.zip(odds.at_least_need);
    let needed = needed.map(|(need, chance)| Marker::new(need, fact!("need {}: {chance}", need)));
    let markers = [Marker::average(odds.mean)].into_iter().chain(needed).collect();
    if spread.beyond() <= working::RARE {
        let caption = tally.heading().to_lowercase();
        return Plot::columns(caption, spread.exact(), markers, |it| tint(it, need.unwrap_or(0)));
    }
    // Columns would show only the start of the tail, and hide how much lies past it.
    let counts = (0..=CURVE_POINTS).map(|point| point * spread.horizon() / CURVE_POINTS);
    let points = counts.map(|count| Point::new(count as f64, spread.at_least(count))).collect();
    Plot::Curve { points, caption: format!("at least so many {tally}"), markers, target: None }
}

fn share(question: &Question, odds: &Odds) -> Option<Fact> {
    let (share, size) = odds.share.zip(question.force_size())?;
    let bounds = odds.spread.bounds;
    let shown = match bounds.most {
        0 => Chance::IMPOSSIBLE,
        _ if bounds.least >= size as usize && share > 1.0 - ROUNDING => Chance::CERTAIN,
        _ => Chance::uncertain(share, 1.0 - share),
    };
    let acting = Mean(share * f64::from(size));
    Some(fact!("{} of the force acts ({acting} of {size})", shown))
}

fn usual(odds: &Odds) -> Fact {
    let usual = match (odds.spread.quantile(0.1), odds.median, odds.spread.quantile(0.9)) {
        (Some(low), Some(median), Some(high)) if low < high => {
            let median = Count(median as f64);
            fact!("Usually {}, median {median}", Fact::term(fact!("{} to {}", low, high)))
        }
        (_, Some(median), _) => fact!("Median {}", median),
        _ => fact!("Median {} or more", odds.spread.horizon()),
    };
    Fact::beside([usual, fact!("nothing acts {}", WithOdds(odds.nothing_acts))])
}

fn order(best: &BestOrder) -> Fact {
    let (rolls, gain) = (shorten(&best.rolls, LONGEST_LIST), Decimal(best.gain, 2));
    let which = if best.is_proved { "Best" } else { "A better" };
    fact!("{which} order: `{rolls}` averages {}, a gain of {gain}", Decimal(best.mean, 2))
}

fn reading(question: &Question) -> Fact {
    let rules = question.rules;
    let count: u32 = question.present().map(|group| group.count).sum();
    let members = counted(count, rules.member, &format!("{}s", rules.member));
    let dice = if rules.has_pools { String::new() } else { format!(" on {}", question.rolled()) };
    let groups: Vec<_> = question.present().map(|group| described(question, group)).collect();
    let parts = [
        Some(format!("{members}{dice}: {}", shorten(&groups.join(", "), LONGEST_LIST))),
        question.has_army_reroll().then(|| "one re-roll".to_owned()),
        question.units.map(|units| format!("a force of {units}")),
    ];
    Fact::beside(parts.into_iter().flatten())
}

fn described(question: &Question, group: &Group) -> String {
    let rules = question.rules;
    let shown = |target: Target| match target.rating.is_some() || target.modifier != 0 {
        true => target.to_string(),
        false => target.test().to_string(),
    };
    let roll = group.targets().map(shown).collect::<Vec<_>>().join(" then ");
    let is_modified = group.leader || group.targets().any(|target| target.modifier != 0);
    let needs: Vec<_> = group.needs().map(|test| rules.with_naturals(test).to_string()).collect();
    let details = [
        group.label.map(str::to_owned),
        is_modified.then(|| format!("needs {}", needs.join(" then "))),
        group.general.then(|| "general".to_owned()),
        group.hero.then(|| "hero".to_owned()),
        group.brigade.map(|units| format!("{units} to a brigade")),
        group.units.map(|units| counted(units, "unit", "units")),
        group.orders.map(|orders| counted(orders, "order each", "orders each")),
        rules.has_pools.then(|| format!("{}d{}", group.pool(), question.rolled().sides)),
        (group.reroll && rules != Rules::Rampant).then(|| "re-roll".to_owned()),
    ];
    match details.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        details if details.is_empty() => group.times(&roll),
        details => format!("{} ({details})", group.times(&roll)),
    }
}

pub fn footer(question: &Question) -> impl Iterator<Item = &'static str> {
    let rules = question.rules;
    let stops = match rules {
        _ if question.present().any(|group| group.is_tested_first(rules)) => {
            Some("rallies and wild charges go first, and end no turn")
        }
        Rules::Rampant => Some("the first failure ends the turn"),
        _ if question.is_one_order() || question.moves_needed().is_some() => Some("one order"),
        _ => rules.has_commanders().then_some("a commander rolls until the first failure"),
    };
    [rules.title()].into_iter().chain(stops)
}

pub fn others(question: &Question, odds: &Odds) -> impl Iterator<Item = &'static str> {
    let rules = question.rules;
    let is_cut_short = odds.turn.may_be_cut_short();
    let is_endless = odds.spread.bounds.most == usize::MAX;
    let caps_other_things = question.units.is_some() && rules.counts != Tally::Units;
    let is_song = rules == Rules::SongOfBlades;
    let any = |test: fn(&Group) -> bool| question.present().any(test);
    applying([
        (is_endless, "endless units where no limit is given"),
        (rules.rolls_under(), "double 6 always fails"),
        (rules == Rules::PikeAndShotte, "played as Black Powder (from recollection)"),
        (rules == Rules::HailCaesar, "margins for 2 and 3 moves are from recollection"),
        (
            rules.played_as() == Rules::BlackPowder && is_cut_short,
            "the general's blunder stops everyone",
        ),
        (rules == Rules::Warmaster && is_cut_short, "the general's failure stops everyone"),
        (any(|group| group.orders > Some(1)), "-1 for each earlier order"),
        (any(|group| !group.then.is_empty()), "each order needs just the roll typed"),
        (any(|group| group.brigade.is_some()), "one roll serves a whole brigade"),
        (rules.has_commanders() && any(|group| group.reroll), "the first failure is re-rolled"),
        (
            rules.has_commanders() && question.has_army_reroll(),
            "the army's re-roll goes on the turn's first failure (from recollection)",
        ),
        (rules == Rules::Oathmark, "any one die passes (from recollection)"),
        (rules == Rules::Oathmark, "a unit that fails still takes one simple action"),
        (is_song, "a 1 always fails, and a 6 always passes"),
        (is_song && is_cut_short, "two failures in one roll end the turn"),
        (is_song && any(|group| group.leader), "a leader near by gives +1 (from recollection)"),
        (is_song && any(|group| group.hero), "one of a hero's dice passes (from recollection)"),
        (caps_other_things, "no more are counted than the size of the force"),
    ])
}

/// A roll that cannot pass is most often a sign of the wrong dice.
pub fn hopeless(question: &Question) -> Option<String> {
    let dice = question.rolled();
    let mut tests = question.present().flat_map(Group::needs);
    let test = tests.find(|test| dice.never_pass(question.rules.with_naturals(*test)))?;
    Some(format!("{test} can never pass on {dice}"))
}
