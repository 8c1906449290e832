//! The facts of a turn.

mod assumptions;
mod tables;
mod unused;
mod working;

pub use working::working;

use super::solver::BestOrder;
use super::{Odds, Question};
use crate::dice::{Chance, ROUNDING};
use crate::games::activation::rules::{Group, Rules, Target};
use crate::notation::shorten;
use crate::report::Figure::{Count, Decimal, Mean, WithOdds};
use crate::report::{Fact, Facts, Marker, Plot, Point, Rank, Section, Tint, counted, fact};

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
        .warn(assumptions::hopeless(question))
        .unused(unused::unused(question))
        .footer(assumptions::footer(question))
        .details([Section::lines("The turn", turn), tables::counts(question, odds)])
        .details(tables::each(question, odds))
        .details(tables::moves(question, odds).filter(|_| one_order.is_none()))
        .assume(assumptions::others(question, odds))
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
    if spread.beyond() <= tables::RARE {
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
