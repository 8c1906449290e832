//! The figures that the answer leaves out, and the working: the steps that can be checked by hand.

use super::rules::{Dice, Die, Part, Side, Sides, Unit, with_commas};
use super::solver::{MetaPower, MetaPowerTerms, Outcome, Split, chance_of};
use super::{
    Aftermath, Engagement, Odds, advice, exact_chance, headlines_profit, in_headline, stages, swing,
};
use crate::dice::Distribution;
use crate::report::{Fact, Figure, Section, applying, counted, fact, fractions};

/// MetaPower is a poor guide with fewer units than this on a side.
const FEW_UNITS: u16 = 10;
/// With more of a kind than this, the chance of each number left is only in the JSON.
const MOST_LISTED: usize = 4;

pub fn details(odds: &Odds) -> Vec<Section> {
    let mut sections = vec![outcomes(odds)];
    sections.extend(stages::details(odds).chain(advice::details(odds)));
    sections.extend(Side::BOTH.map(|side| aftermath(odds, side)));
    sections.extend(Side::BOTH.into_iter().filter_map(|side| units_left(odds, side)));
    sections.push(estimate(odds));
    sections
}

fn outcomes(odds: &Odds) -> Section {
    let Odds { battle, tally, hints, .. } = odds;
    let of =
        |wanted| Some(chance_of(battle, tally, |it| it == wanted)).filter(|it| it.value() > 0.0);
    let is_news = |chance: &f64| {
        !headlines_profit(battle, tally) && *chance != in_headline(battle, tally, false)
    };
    let other_way = |chance: Option<f64>| chance.filter(is_news).map(exact_chance);
    let each = [
        ("Attacker wins", Some(odds.attacker_wins)),
        ("Defender wins", Some(odds.defender_wins)),
        ("Both are destroyed", of(Outcome::BothDestroyed)),
        ("Attacker retreats", of(Outcome::Retreat)),
        ("Defender has only submarines left", of(Outcome::DefendingSubmarinesLeft)),
        ("Attacker has only submarines left", of(Outcome::AttackingSubmarinesLeft)),
        ("Neither can hit the other", of(Outcome::Stalemate)),
        ("Attacker takes the territory", odds.captures),
        ("Attacker takes it and holds it", odds.holds),
        ("Keeping one land unit to the end, takes it", hints.captures_keeping_one),
        ("The title's chance, losing the cheapest first:", other_way(hints.losing_cheapest_first)),
        ("The title's chance, losing the weakest first:", other_way(hints.losing_weakest_first)),
        ("Attacker clears the zone", odds.clears),
        ("Attacker sinks every ship", odds.sinks_every_ship),
    ];
    let line =
        |(label, chance): (_, Option<_>)| Some(fact!("{label} {}", Figure::WithOdds(chance?)));
    Section::lines("Outcomes", each.into_iter().filter_map(line).chain([swing(odds.ipc_swing)]))
}

fn aftermath(odds: &Odds, side: Side) -> Section {
    let in_words = |Part { count, unit, is_damaged, is_landed }| {
        let units = unit.counted(count);
        let units = if is_damaged { units.replacen(' ', " damaged ", 1) } else { units };
        let places = [(odds.battle.theatre.is_offshore(unit), " offshore"), (is_landed, " landed")];
        units + applying(places).next().unwrap_or_default()
    };
    let waves = odds.battle.armies[side].waves.iter();
    let army =
        Vec::from_iter(waves.map(|wave| with_commas(wave.parts().map(in_words)))).join(", then ");
    let left @ Aftermath { median_survivors, likely_survivors: [low, high], .. } =
        &odds.sides[side];
    let range = if low == high { String::new() } else { format!(", usually {low} to {high}") };
    let opening = if *low == 0 { "If any survive, most often" } else { "Most often left with" };
    let [kept, lost] = [left.survivors, left.ipc_lost].map(|mean| Figure::Decimal(mean, 1));
    let lines = [
        Some(if army.is_empty() { "Nothing on land".to_owned() } else { army }),
        Some(format!("Keeps {kept} on average (median {median_survivors}{range})")),
        left.likeliest_survivors.map(|stack| format!("{opening} {}", stack.in_words())),
        Some(format!("Loses {lost} IPC on average")),
    ];
    Section::column(side.to_string(), lines.into_iter().flatten())
}

fn units_left(odds: &Odds, side: Side) -> Option<Section> {
    let lines = odds.sides[side].left.iter().map(|(unit, chances)| {
        let most = chances.len() - 1;
        let exactly = |count: usize| {
            let fails = chances[..count].iter().chain(&chances[count + 1..]).sum();
            Split { happens: chances[count], fails }.chance(&odds.tally)
        };
        let mut each = vec![fact!("{} {}", if most > 1 { "all" } else { "kept" }, exactly(most))];
        if most <= MOST_LISTED {
            each.extend((1..most).rev().map(|count| fact!("{count} left {}", exactly(count))));
        } else {
            each.push(fact!("median {}", Distribution::new(chances.clone()).median()));
        }
        each.extend((most > 1).then(|| fact!("none {}", exactly(0))));
        fact!("{}: {}", unit.counted(most as u16), Fact::beside(each))
    });
    (lines.len() > 0).then(|| Section::lines(format!("What the {} keeps", side.name()), lines))
}

fn estimate(Odds { battle, metapower, .. }: &Odds) -> Section {
    let Sides { attacker, defender } = metapower.scores.map(in_points);
    let verdict = metapower.favours.map_or("Predicts an even fight".into(), |side| {
        fact!("Predicts the {}, with {} left", side.name(), Figure::Decimal(metapower.survivors, 1))
    });
    let first = Engagement::first(battle);
    let ignored = Vec::from_iter(applying([
        (!first.aa_fire().is_empty(), "AA fire"),
        (!first.bombarding().is_empty(), "bombardment"),
        (battle.has_fleets(), "the sea battle"),
        (battle.has_submarines(), "submarine rules"),
        (battle.waves().len() > 1, "later waves"),
        (battle.may_retreat(), "retreats"),
    ]));
    let is_small = first.forces.iter().any(|force| force.units.total() < FEW_UNITS);
    let ignores = format!("it ignores {}", ignored.join(", "));
    let causes = applying([(is_small, "under ten units a side"), (!ignored.is_empty(), &ignores)]);
    let causes = Vec::from_iter(causes).join("; ");
    let doubt = (!causes.is_empty()).then(|| fact!("A poor guide here: {causes}"));
    let lines = [fact!("{attacker} v {defender}"), verdict];
    Section::lines("MetaPower estimate", lines.into_iter().chain(doubt))
}

/// Small MetaPower scores keep their fractions, which may be all that separates them.
fn in_points(score: f64) -> String {
    match score {
        ..100.0 => ((score * 100.0).round() / 100.0).to_string(),
        _ => Figure::Count(score).to_string(),
    }
}

pub fn working(odds: &Odds) -> Vec<Section> {
    vec![
        Section::lines("Hits to expect in round one", first_round(odds)),
        Section::lines("MetaPower = units × power × bonus", metapower(&odds.metapower)),
        Section::lines("The exact odds", totals(odds)),
    ]
}

/// Of the land battle, if all goes well at sea.
fn first_round(odds: &Odds) -> Vec<String> {
    let battle = odds.last_battle();
    let first = Engagement::first(&battle);
    let (aa_fire, bombardment) = (first.aa_fire(), first.bombardment());
    let lifted = first.arms.attacker.lifted(&first.forces.attacker);
    let cause = if lifted[Unit::Marine] > 0 { "Support or landing" } else { "Support" };
    let own_dice = |side| format!("{side}: {}", expected_hits(first.summary(side).dice()));
    let on_land = "This is the land battle, if every transport gets through";
    let unhurt = "Each side is at full strength here, before any AA fire or first strike";
    Vec::from_iter(applying([
        (!aa_fire.is_empty(), format!("AA fire: {}", expected_hits(aa_fire))),
        (!bombardment.is_empty(), format!("Bombardment: {}", expected_hits(bombardment))),
        (true, own_dice(Side::Attacker)),
        (true, own_dice(Side::Defender)),
        (!lifted.is_empty(), format!("{cause} adds 1 to {}", lifted.in_words())),
        (odds.battle.has_fleets(), on_land.to_owned()),
        (battle.has_submarines() || !aa_fire.is_empty(), unhurt.to_owned()),
    ]))
}

fn expected_hits(dice: Dice) -> String {
    let each = dice.iter().map(|(die, count)| match die {
        Die::At(value) => format!("{count} at {value}"),
        Die::BetterOfTwo(value) => format!("{count} at {value} with the better of two dice"),
    });
    let (each, power) = (Fact::joined(each, " + "), dice.power());
    let hits = Figure::Decimal(dice.mean_hits(), 2);
    match dice.iter().all(|(die, _)| matches!(die, Die::At(_))) {
        _ if dice.is_empty() => "no dice".to_owned(),
        true => format!("{each} = power {power}; {power}/6 = {hits} hits"),
        false => format!("{each} = {hits} hits, or power {power} in low luck"),
    }
}

fn metapower(estimate: &MetaPower) -> Vec<Fact> {
    let scores = estimate.scores.map(in_points);
    let mut lines = Vec::from(Side::BOTH.map(|side| {
        let terms @ MetaPowerTerms { units, dice, spread_bonus, .. } = estimate.terms[side];
        let factor =
            (terms.bonus() > 0).then(|| format!(" × {}", f64::from(100 + terms.bonus()) / 100.0));
        let bonus = match (terms.typed_bonus, terms.defence_bonus) {
            (Some(typed), _) => format!("bonus {typed}% as typed"),
            (None, 0) => format!("spread {spread_bonus}%"),
            (None, defence) => format!("spread {spread_bonus}% + defending {defence}%"),
        };
        let (power, score) = (dice.power(), &scores[side]);
        fact!("{side}: {units} × {power}{} = {score} ({bonus})", factor)
    }));
    if let Some(winner) = estimate.favours {
        let (lead, units) = (in_points(estimate.lead()), estimate.terms[winner].units);
        let [left, quick] =
            [estimate.survivors, estimate.quick_survivors].map(|it| Figure::Decimal(it, 1));
        lines.extend([
            fact!("The {} leads by {lead}", winner.name()),
            fact!("Square law: {units} × √({lead} / {}) = {left} left", &scores[winner]),
            fact!("Shortcut: √{lead}, up to {}, = {quick} left", counted(units, "unit", "units")),
        ]);
    }
    lines
}

fn totals(odds: &Odds) -> Vec<String> {
    let outcomes = [
        ("attacker wins", odds.attacker_wins.value()),
        ("defender wins", odds.defender_wins.value()),
        ("both destroyed", odds.both_destroyed.value()),
        ("undecided", odds.undecided.value()),
    ];
    let (labels, chances): (Vec<_>, Vec<_>) = outcomes.into_iter().filter(|it| it.1 > 0.0).unzip();
    let terms = fractions(&chances).into_iter().zip(labels);
    let terms = terms.map(|(chance, label)| format!("{chance} {label}"));
    let Sides { attacker, defender } = odds.tally.ipc_lost.map(|lost| Figure::Decimal(lost, 1));
    let swing = Figure::Decimal(odds.ipc_swing, 1);
    let method =
        "Every number of hits is followed, round after round, to every way the battle can end";
    let mut lines = vec![
        method.to_owned(),
        format!("{} = 1", Fact::joined(terms, " + ")),
        format!("IPC swing: the defender's {defender} - the attacker's {attacker} = {swing}"),
    ];
    if let (Some(holds), Some(takes), Some(counter)) =
        (odds.holds, odds.captures.or(odds.clears), &odds.counter)
    {
        let [holds, takes, retakes] =
            [holds, takes, counter.retakes].map(|it| Figure::Decimal(it.value(), 4));
        lines.push(format!("Holds: taken {takes} × (1 - retaken {retakes}) = {holds}"));
    }
    lines
}
