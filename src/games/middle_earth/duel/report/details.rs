//! The figures that the answer leaves out, and the steps from the dice to the answer.

use super::advice;
use super::names::{Pairing, pairings};
use super::rules::{Role, Side, Sides, Stat};
use super::wording::short;
use super::{Kind, Odds, Question, notation};
use crate::dice::{Chance, ROUNDING};
use crate::games::middle_earth::solver::Assault;
use crate::report::Figure::{Decimal, Fraction, WithOdds};
use crate::report::{Fact, Section, Table, abridged, applying, counted, fact, fractions, row};

const MOST_LISTED: usize = 6;
const MOST_WORKED: usize = 4;
const LATER_TURNS: &str = "Each way that a turn can leave the Wounds, Fate and Might is solved as a new fight, from the last turn back to the first";

pub fn details(question: &Question, odds: &Odds) -> impl Iterator<Item = Section> {
    let turns = odds.turns.as_ref().filter(|_| question.turns > 1).map(|turns| {
        let rows = (1_u32..).zip(turns).map(|(at, it)| row![at, it.stands.good, it.stands.evil]);
        Section::table("Still fighting after each turn", Table::of(["Turn", "Good", "Evil"], rows))
    });
    let hands = Side::BOTH.map(|side| advice::hands_compared(question, odds, side));
    let roll =
        [first_roll(odds), ties(question, odds)].into_iter().chain(hands.into_iter().flatten());
    let roll = (!question.is_strikes_alone()).then(|| Section::lines("The duel roll", roll));
    let sides = Side::BOTH.map(|it| Section::column(it.to_string(), column(question, odds, it)));
    turns.into_iter().chain(roll).chain(sides)
}

fn first_roll(odds: &Odds) -> String {
    let roll = &odds.fight.roll;
    let before = match (roll.has_rerolls(), roll.has_might()) {
        (true, true) => " before re-rolls and Might",
        (true, false) => " before re-rolls",
        (false, true) => " before Might",
        (false, false) => "",
    };
    let (Sides { good, evil }, tied) = (odds.first_roll.higher, odds.first_roll.tied);
    let each = [fact!("Good higher {good}"), fact!("tied {tied}"), fact!("Evil higher {evil}")];
    format!("Best die{before}: {}", Fact::beside(each))
}

pub fn ties(question: &Question, odds: &Odds) -> String {
    let tie_break = &odds.fight.roll.tie_break;
    let fight = question.fighters().map(|fighters| {
        let values = fighters.iter().map(|fighter| fighter.fight.values());
        let least = values.clone().filter_map(Iterator::min).max().unwrap_or(0);
        let most = values.flatten().max().unwrap_or(0);
        if least == most { least.to_string() } else { format!("{least}–{most}") }
    });
    let roll_off = tie_break.favoured.map_or("even".to_owned(), |side| {
        format!("{side} wins {} with an elven weapon", Fraction(tie_break.roll_off()[side]))
    });
    let Sides { good, evil } = &fight;
    if let Some(side) = Side::BOTH.into_iter().find(|side| tie_break.higher_fight[*side] == 1.0) {
        format!("Ties go to {side}: Fight {} v {}", fight[side], fight[side.enemy()])
    } else if tie_break.equal_fight != 1.0 {
        let share = Chance::exact(tie_break.share(Side::Good), tie_break.share(Side::Evil));
        format!("Good takes {share} of ties: Fight {good} v {evil} after Heroic Strike")
    } else if question.kind == Kind::EqualFight {
        format!("Ties are a roll-off at equal Fight: {roll_off}")
    } else {
        format!("Ties are a roll-off at Fight {good}: {roll_off}")
    }
}

/// The model that a side should strike first, where the choice matters.
pub fn first_target(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    let has_choice = odds.fight.assaults[side].as_ref()?.has_choice_of_targets();
    let model = odds.sides[side].strikes_first.filter(|_| has_choice)?;
    Some(question.model_name(side.enemy(), model, Stat::Defence))
}

fn column(question: &Question, odds: &Odds, side: Side) -> Vec<String> {
    let (own, read) = (&odds.sides[side], notation::describe(&question.sides[side], Role::Fighter));
    let mut lines = vec![read, format!("Wins {}", WithOdds(own.wins))];
    if let Some(assault) = odds.fight.strikes(side) {
        let rolls = pairings(question, side, assault);
        lines.extend(abridged(rolls.iter().map(Pairing::in_words), MOST_LISTED));
        lines.extend(harm_done(question, odds, side).into_iter().flatten());
    } else if odds.fight.assaults[side].is_some() {
        lines.push("Makes no strikes".to_owned());
    }
    if odds.fight.roll.hands[side].has_might() {
        let has_declared = question.present(side).any(|group| question.heroic_actions(group) > 0);
        let besides = if has_declared { ", besides heroic actions" } else { "" };
        lines.push(format!("Spends {} Might on average{besides}", Decimal(own.might_spent, 2)));
    }
    lines.extend(first_target(question, odds, side).map(|it| format!("Strikes {it} first")));
    lines.extend(abridged(deaths(question, odds, side), MOST_LISTED));
    lines
}

fn harm_done(question: &Question, odds: &Odds, side: Side) -> Option<impl Iterator<Item = String>> {
    let (own, targets) = (&odds.sides[side], question.targets(side.enemy()));
    let (wounds, kills) = (Decimal(own.wounds?, 2), Decimal(own.kills?, 2));
    let (any, all) = (WithOdds(own.kills_any?), WithOdds(own.kills_all?));
    let if_wins = own.wounds_if_wins.map(|mean| format!(" ({} if it wins)", Decimal(mean, 2)));
    let slays_supports = own.kills? > own.kills_all?.value() + ROUNDING;
    Some(applying([
        (true, format!("{wounds} wounds on average{}", if_wins.unwrap_or_default())),
        (targets == 1, format!("Chance to kill {all}")),
        (targets == 1 && slays_supports, format!("{kills} slain on average, with supports")),
        (targets > 1, format!("Kills at least one {any}")),
        (targets > 1, format!("Kills {} {all}", if targets == 2 { "both" } else { "all" })),
        (targets > 1, format!("{kills} slain on average")),
    ]))
}

/// The chance that each labelled model dies. Of a group, it is the first and the last to fall.
fn deaths(question: &Question, odds: &Odds, side: Side) -> impl Iterator<Item = String> {
    let mut models = odds.sides[side].models.iter().map(|model| model.dies);
    question.present(side).filter_map(move |group| {
        let own = Vec::from_iter(models.by_ref().take(group.count as usize).flatten());
        if group.profile.is_support() {
            let most =
                own.into_iter().max_by(|one, other| one.value().total_cmp(&other.value()))?;
            return (!most.is_impossible()).then(|| format!("A support dies {most}"));
        }
        let (name, first, last) = (short(group.label.as_ref()?), own.first()?, own.last()?);
        Some(match group.count {
            1 => format!("{name} dies {}", WithOdds(*first)),
            _ => format!("{name}: one dies {first}, all {last}"),
        })
    })
}

pub fn working(question: &Question, odds: &Odds) -> Vec<Section> {
    let roll = [best_dice(question, odds), Section::lines("The duel", duel(question, odds))];
    let mut sections = Vec::from_iter(roll.into_iter().filter(|_| !question.is_strikes_alone()));
    for side in Side::BOTH {
        let lines = odds.fight.strikes(side).map(|it| strikes(question, odds, side, it));
        sections.extend(lines.map(|lines| Section::lines(format!("{side}'s strikes"), lines)));
    }
    sections.extend((question.turns > 1).then(|| Section::lines("Later turns", [LATER_TURNS])));
    sections
}

fn best_dice(question: &Question, odds: &Odds) -> Section {
    let dice = question.fighters().map(|side| side.iter().map(|it| it.dice).sum::<u8>());
    let Sides { good, evil } = odds.first_roll.best_die;
    let chances = fractions(&[good, evil].concat());
    let rows = (0..6_usize).map(|face| row![face + 1, &chances[face], &chances[6 + face]]);
    let title = format!("The best die: {} against {}", dice.good, dice.evil);
    Section::table(title, Table::of(["Best", "Good", "Evil"], rows))
}

fn duel(question: &Question, odds: &Odds) -> Vec<String> {
    let (first, roll, wins) = (&odds.first_roll, &odds.fight.roll, odds.sides.good.wins);
    let terms = [first.higher.good.value(), first.tied.value(), roll.tie_break.share(Side::Good)];
    let ([higher, tied, share], total) = (terms.map(Fraction), terms[0] + terms[1] * terms[2]);
    let sum = format!("{higher} + {tied} × {share}");
    let result = format!("{} = {wins}", Fraction(wins.value()));
    let (has_might, has_rerolls) = (roll.has_might(), roll.has_rerolls());
    let (has_choices, plans) =
        (has_might || has_rerolls, question.turns > 1 && !odds.turn_at_a_time);
    let bids = match plans {
        true => "Each bid of Might is weighed against what it is worth in later turns",
        false => "With Might, each die counts as the highest that its model can raise it to",
    };
    let rerolls = "A side that is behind re-rolls its most promising die, and the other may answer";
    let steps = [
        "The best of n plain dice is k with chance (k/6)^n - ((k-1)/6)^n".to_owned(),
        format!("Tied: each row's two chances multiplied, and added up = {tied}"),
        format!("Good higher: each of Good's times Evil's lower ones = {higher}"),
        format!("Evil higher: the rest = {}", Fraction(first.higher.evil.value())),
        ties(question, odds),
    ];
    let choices = [
        (!has_choices, format!("Good wins {sum} = {result}")),
        (has_choices, format!("If the dice stood, Good would win {sum} = {}", Fraction(total))),
        (has_might, bids.to_owned()),
        (has_rerolls, rerolls.to_owned()),
        (has_choices, format!("Over every roll, Good then wins {result}")),
    ];
    let spending = Side::BOTH.map(|side| {
        let spent = Fraction(odds.sides[side].might_in_duel);
        let line = format!("{side} spends {spent} Might on the duel, on average");
        (roll.hands[side].has_might(), line)
    });
    steps.into_iter().chain(applying(choices)).chain(applying(spending)).collect()
}

fn strikes(question: &Question, odds: &Odds, side: Side, assault: &Assault) -> Vec<String> {
    let (own, pairings) = (&odds.sides[side], pairings(question, side, assault));
    let with_chance = |pairing: &Pairing| {
        let past_barrier = if pairing.has_barrier { 0.5 } else { 1.0 };
        let chances = pairing.rolls.iter().map(|roll| Fraction(roll.chance() * past_barrier));
        format!("{}: {} a roll", pairing.in_words(), Fact::joined(chances, " or "))
    };
    let mut lines = abridged(pairings.iter().map(with_chance), MOST_WORKED);
    if let (Some(mean), Some(wounds), Some(kills)) = (own.wounds_if_wins, own.wounds, own.kills_any)
    {
        let (wins, if_wins) = (Fraction(own.wins.value()), Fraction(mean));
        let falls = Fraction(kills.value() / own.wins.value());
        lines.extend([
            format!("Wounds if it wins: {} {if_wins}", how_wounds_add_up(assault, &pairings, mean)),
            format!("Wounds overall: {wins} × {if_wins} = {}", Decimal(wounds, 2)),
            format!("{} falls in {falls} of wins", toughness(assault)),
            format!("A kill: {wins} × {falls} = {kills}"),
        ]);
    }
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
            return format!("{rolls} × {} =", Fraction(roll.chance()));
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
