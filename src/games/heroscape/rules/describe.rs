//! A row of the table of powers, in words that a player can check against the card.

use super::card::MOST_LIFE;
use super::clause::{Class, Clause, Motion, Occasion, UnmetCondition};
use super::effect::{
    Again, Amount, Back, Blow, Effect, Evasion, Hazard, Luck, Price, Roll, Save, Shots, Special,
    Symbol, Table, Timing, Victims,
};
use super::powers::{Holder, Number, Rule};
use super::traits::Traits;
use crate::games::sides::{Side, Sides};
use crate::notation::one_of;

/// N is the number after the power's name.
pub fn describe(rule: &Rule) -> String {
    let is_attack = rule.attack().is_some();
    let mut parts: Vec<_> = rule.clauses.iter().map(|it| clause(it, is_attack)).collect();
    if let Number::Count { of, most, .. } = rule.number {
        parts.push(format!("N is {of}, at most {most}"));
    }
    parts.extend(rule.board.filter(|it| !it.is_empty()).map(|it| format!("type it if {it}")));
    parts.extend(match rule.holder {
        Holder::Itself => None,
        Holder::Friends => Some("for a friend".to_owned()),
        Holder::Both => Some("for a friend too".to_owned()),
        Holder::Heir => Some("for another card, once it has died".to_owned()),
    });
    parts.extend((!rule.only_for.is_empty()).then(|| recipients(rule)));
    parts.extend(rule.is_costly().then(|| "only when typed".to_owned()));
    parts.join("; ")
}

pub fn recipients(rule: &Rule) -> String {
    format!("only for {} figures", any_of_each(&rule.only_for))
}

/// "small or medium squad".
fn any_of_each(lists: &[Traits]) -> String {
    joined(lists.iter().map(|any_of| one_of(any_of.words())), " ")
}

/// Why a clause did not act, to follow its power's name in brackets.
pub fn why_not(clause: &Clause, unmet: UnmetCondition) -> String {
    let preposition = Sides { attacker: "in", defender: "against" }[clause.side];
    let plays = Sides { attacker: "attacks", defender: "defends" }[clause.side];
    match unmet {
        UnmetCondition::ForFriends => "for other cards".to_owned(),
        UnmetCondition::OtherSide => format!("only when it {plays}"),
        UnmetCondition::MatchupOnly => "only in `/matchup`".to_owned(),
        UnmetCondition::OtherAttack => "another attack is made".to_owned(),
        UnmetCondition::AlreadyRolled => "the skulls are rolled already".to_owned(),
        UnmetCondition::KindOfAttack => format!("only {preposition} {}", attacks(clause)),
        UnmetCondition::NotTyped => "only when typed".to_owned(),
        _ => {
            let words = conditions(clause).join(", ");
            if words.starts_with("not") { words } else { format!("only {words}") }
        }
    }
}

fn attacks(clause: &Clause) -> String {
    let reach = clause.reach.map(|reach| format!("{reach} ")).unwrap_or_default();
    match clause.classes[..] {
        [Class::Swipe] => "swipes".to_owned(),
        [Class::Normal, Class::Swipe] => format!("{reach}normal attacks and swipes"),
        [class] => format!("{reach}{class} attacks"),
        _ if reach.is_empty() => "normal and special attacks".to_owned(),
        _ => format!("{reach}attacks"),
    }
}

fn conditions(clause: &Clause) -> Vec<String> {
    let (foes, spared) = (any_of_each(&clause.against), one_of(clause.not_against.words()));
    let occasion = match clause.occasion {
        Occasion::FirstOfFight if clause.motion.is_some() => None,
        Occasion::FirstOfFight => Some("in a matchup's first turn".to_owned()),
        Occasion::FirstOfRound => Some("once a round".to_owned()),
        Occasion::Any => None,
    };
    let motion = clause.motion.map(|motion| match motion {
        Motion::AtMost(0) => "if it did not move".to_owned(),
        Motion::AtMost(spaces) => format!("after a move of {spaces} or less"),
        Motion::Moved => "after a move".to_owned(),
        Motion::Walked => "within its Move".to_owned(),
        Motion::Ran => "after going beyond its Move".to_owned(),
        Motion::From(spaces) => format!("in a turn begun {spaces} or more apart"),
        Motion::Engaged => "in a turn begun adjacent".to_owned(),
        Motion::Far => "in a turn begun out of reach".to_owned(),
    });
    let all = [
        (!foes.is_empty()).then(|| format!("against {foes} figures")),
        (!spared.is_empty()).then(|| format!("not against {spared} figures")),
        clause.when.map(|own| format!("when it is {own}")),
        clause.unless.map(|own| format!("not when it is {own}")),
        clause.within.map(|spaces| format!("at a distance of {spaces} or less")),
        clause.beyond.map(|spaces| format!("at a distance of {} or more", spaces + 1)),
        clause.is_first_attack_only.then(|| "in a turn's first attack".to_owned()),
        occasion,
        motion,
    ];
    all.into_iter().flatten().collect()
}

fn clause(clause: &Clause, is_attack: bool) -> String {
    let scope = match (clause.reach, &clause.classes[..]) {
        (reach, _) if is_attack => reach.map(|reach| reach.to_string()),
        (None, [Class::Normal, Class::Special]) => None,
        (None, [.., Class::Unblockable]) => {
            matches!(clause.effect, Effect::Save(_)).then(|| "any wounds".to_owned())
        }
        _ => Some(attacks(clause)),
    };
    let unasked = clause.is_unasked.then(|| "unasked".to_owned());
    let notes: Vec<_> = scope.into_iter().chain(conditions(clause)).chain(unasked).collect();
    let what = effect(clause.effect, clause.side);
    if notes.is_empty() { what } else { format!("{what} ({})", notes.join(", ")) }
}

fn effect(effect: Effect, side: Side) -> String {
    let (own, other, symbol) = match side {
        Side::Attacker => ("attack", "the target's defense", "skull"),
        Side::Defender => ("defense", "the attacker's attack", "shield"),
    };
    match effect {
        Effect::Attack(attack) => special(attack),
        Effect::Life => "N more life".to_owned(),
        Effect::SharedLife => "its figures share one life".to_owned(),
        Effect::Move(all, how) => format!("{}{how}", results(all, |it| format!("move +{it}"))),
        Effect::Range(spaces) => format!("range +{spaces}"),
        Effect::Initiative(bonus) => format!("initiative +{bonus}"),
        Effect::Dice(Amount::Fixed(dice)) => format!("{own} {dice:+}"),
        Effect::Dice(dice) => format!("{own} +{}", amount(dice)),
        Effect::FewerDice(dice) => format!("{other} -{}", amount(dice)),
        Effect::FewerDicePerSkull => format!("{other} -1 for each skull"),
        Effect::MostDefense(0, roll) => format!("no defense dice{roll}"),
        Effect::MostDefense(most, roll) => format!("at most {most} defense die{roll}"),
        Effect::Symbol(Symbol::Automatic(count)) => format!("{} automatic {symbol}", amount(count)),
        Effect::Symbol(Symbol::Doubled) => format!("each rolled {symbol} is two"),
        Effect::Symbol(Symbol::RerollAll) => format!("each die with no {symbol} is rolled again"),
        Effect::Symbol(Symbol::RerollOne) => format!("one die with no {symbol} is rolled again"),
        Effect::Symbol(Symbol::TurnOne) => format!("one die with no {symbol} becomes one"),
        Effect::Symbol(Symbol::Valkyrie) => format!("one more face is a {symbol}"),
        Effect::Save(it) => save(it),
        Effect::Back(it) => back(it),
        Effect::Rider(it) => it.to_string(),
        Effect::Again(it) => again(it),
        Effect::D20(it) => table(it),
        Effect::D20Bonus(bonus, Some(power)) => format!("+{bonus} to the d20 for {power}"),
        Effect::D20Bonus(bonus, None) => format!("+{bonus} to its d20s in {own}"),
        Effect::D20Penalty(penalty) => format!("-{penalty} to the other side's d20s, in {own}"),
        Effect::Heal(cure, trigger, roll) => format!("{cure} {trigger}{roll}"),
        Effect::Price(Price::Wound(20)) => "it takes a wound".to_owned(),
        Effect::Price(Price::Wound(chance)) => format!("it takes a wound {chance} times in 20"),
        Effect::Price(Price::Figure) => "the figure dies".to_owned(),
        Effect::Price(Price::FigureUnlessItKills) => "the figure dies unless it kills".to_owned(),
        Effect::NotCounted(what) => format!("not counted: {what}"),
    }
}

fn amount(amount: Amount) -> String {
    match amount {
        Amount::Fixed(amount) => amount.to_string(),
        Amount::Number => "N".to_owned(),
        Amount::Per(it, None) => format!("1 for each of {it}"),
        Amount::Per(it, Some(most)) => format!("1 for each of {it}, up to {most}"),
        Amount::From(it, least) => format!("1 once {it} reach {least}"),
    }
}

fn results<T: Copy>(results: &[(Roll, T)], words: impl Fn(T) -> String) -> String {
    joined(results.iter().map(|(roll, it)| format!("{}{roll}", words(*it))), ", ")
}

fn special(special: Special) -> String {
    let shots = match special.shots {
        Shots::Dice(dice) => format!("dice {}", joined(dice, " + ")),
        Shots::Counted(dice) => format!("N attacks of {dice} dice"),
        Shots::Pool { dice, most } => format!("{dice} dice, 1 to {most} at a time"),
        Shots::Chosen(least, most) => format!("{least} to {most} dice"),
        Shots::D20(rolls) => format!("{rolls} d20 in place of an attack"),
    };
    let parts = [
        Some(format!("range {}, {shots}", special.range)),
        (special.area > 1).then(|| format!("one roll for up to {} targets", special.area)),
        (special.figures > 1).then(|| format!("by {} figures together", special.figures)),
        special.as_well_below.map(|_| "as well as its normal attack".to_owned()),
        special.as_well_below.filter(|it| *it < MOST_LIFE).map(|it| format!("under {it} wounds")),
        special.is_once_a_game.then(|| "once a game".to_owned()),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

fn save(save: Save) -> String {
    match save {
        Save::Immune => "it cannot be targeted".to_owned(),
        Save::Evade(roll, Evasion::WoundsBack) => {
            format!("the attack ends and the attacker takes a wound{roll}")
        }
        Save::Evade(roll, Evasion::Lasts) => format!("safe for the rest of the turn{roll}"),
        Save::Evade(roll, Evasion::OnceATurn) => format!("safe for the whole turn{roll}"),
        Save::OneShield(0) => "a rolled shield stops every wound".to_owned(),
        Save::OneShield(most) => format!("a rolled shield stops all wounds but {most}"),
        Save::Faith(roll) => format!("in place of defense dice, unharmed{roll}"),
        Save::Dodge(roll) => format!("unharmed{roll}"),
        Save::Vanish(roll) => format!("unharmed and disengaged{roll}"),
        Save::Flee => "disengaged once it is wounded".to_owned(),
        Save::Ignore(roll) => format!("wounds are ignored{roll}"),
        Save::Divide(roll) => format!("wounds are ignored and a figure returns{roll}"),
        Save::Soften(one, none) => format!("one wound at most on {one}+, none on {none}+"),
        Save::LastChance { symbols, dice } => {
            format!("a fatal hit is ignored on {symbols} symbols from {dice} Valkyrie dice")
        }
        Save::Soak(None) => "one hit is ignored for each figure".to_owned(),
        Save::Soak(Some(hits)) => format!("{} hits are ignored", amount(hits)),
    }
}

fn back(back: Back) -> String {
    let hazard = |Hazard { fewer_dice, wounds }| {
        let dice = (fewer_dice > 0).then(|| format!("attack -{fewer_dice}"));
        joined(dice.into_iter().chain((wounds > 0).then(|| format!("{wounds} wound"))), " and ")
    };
    match back {
        Back::SpareShields => "spare shields wound the attacker".to_owned(),
        Back::Tie => "as many skulls as shields wound both".to_owned(),
        Back::OnDeath(rolls, roll) => format!("as it dies, {rolls} × a wound back{roll}"),
        Back::OnEngaging(all) => format!("for the attacker, {}", results(all, hazard)),
    }
}

fn again(again: Again) -> String {
    let luck = |luck: Luck| luck.to_string();
    match again {
        Again::Attack(0) => "one more attack".to_owned(),
        Again::Attack(dice) => format!("one more attack, at {dice:+}"),
        Again::ForAWound => "one more attack, for a wound".to_owned(),
        Again::Rush(dice) => format!("if it wounds, an adjacent attack of {dice} dice"),
        Again::Heads(heads) => format!("{heads} attacks, less its wounds"),
        Again::DifferentFigures => "on different figures".to_owned(),
        Again::Sweep => luck(Luck::Sweep),
        Again::While(streak) => streak.to_string(),
        Again::Turn(roll) => format!("the whole turn again and again{roll}"),
        Again::Fortune(all) => format!("a d20 for the turn: {}", results(all, luck)),
        Again::Gamble(all) => format!("if it likes, a d20 for the turn: {}", results(all, luck)),
    }
}

fn table(table: Table) -> String {
    let blow = |blow| match blow {
        Blow::Wounds(1) => "a wound".to_owned(),
        Blow::Wounds(wounds) => format!("{wounds} wounds"),
        Blow::Slays => "slays".to_owned(),
        Blow::TakesCard => "takes the card".to_owned(),
    };
    let timing = match table.timing {
        Timing::Before => Some(format!("before attacking{}", table.gate)),
        Timing::Instead => None,
        Timing::After => Some("after attacking".to_owned()),
    };
    let victims = match table.victims {
        Victims::One => None,
        Victims::Rolls(rolls) => Some(format!("{rolls} times")),
        Victims::WhileItSlays => Some("again while it kills".to_owned()),
        Victims::AllInReach => Some("for each target".to_owned()),
    };
    let parts = [
        timing,
        Some(results(table.results, blow)),
        victims,
        table.adds_own_wounds.then(|| "with its wounds added to the d20".to_owned()),
        table.is_once_a_game.then(|| "once a game".to_owned()),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(between)
}
