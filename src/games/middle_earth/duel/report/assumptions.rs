//! The edition, and each rule that moved the number.

use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Edition, Group, Rule, Side, Stat};

pub fn footer(question: &Question, odds: &Odds) -> Vec<String> {
    let choices = match (odds.fight.roll.has_might(), odds.fight.roll.has_rerolls()) {
        (true, _) => Some("Might goes on the duel first"),
        (false, true) => Some("re-rolls are played to win"),
        (false, false) => None,
    };
    [format!("{} rules", question.edition)].into_iter().chain(choices.map(str::to_owned)).collect()
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let groups = || Side::BOTH.into_iter().flat_map(|side| question.present(side));
    let has = |rule| groups().any(|group| group.profile.has(rule));
    let assaults = || Side::BOTH.into_iter().filter_map(|side| odds.fight.assaults[side].as_ref());
    let has_strikes = assaults().any(|assault| !assault.strikers.is_empty());
    let is_hindered =
        |group: &Group| group.profile.has(Rule::TwoHanded) && !group.profile.has(Rule::Burly);
    let is_unpaid = |group: &Group| {
        group.profile.heroic_actions() > 0 && group.profile.stat(Stat::Might).is_none()
    };
    let (two_handed, heroic_strength) = match question.edition {
        Edition::Of2024 => ("a natural 6 ignores the two-handed -1", "Heroic Strength doubles"),
        Edition::Of2018 => ("two-handed is -1 even on a 6", "Heroic Strength adds D3"),
    };
    let roll = &odds.fight.roll;
    let notes = [
        (groups().any(is_hindered), two_handed),
        (
            has(Rule::HeroicStrike),
            &format!("Heroic Strike adds D{}", question.edition.heroic_strike_die()),
        ),
        (has(Rule::HeroicStrength), heroic_strength),
        (groups().any(is_unpaid), "a heroic action with no Might typed is taken as paid"),
        (roll.has_rerolls() && roll.has_might(), "re-rolls are played to win"),
        (roll.has_might() && !has_strikes, "Might is spent to win the duel"),
        (
            roll.has_might() && has_strikes,
            "Might is spent to win the duel, then on a killing wound or to survive one",
        ),
        (has(Rule::Charge), "cavalry charges only infantry"),
        (
            assaults().any(|assault| assault.assumes_knock_down),
            "with no Strength typed, a charge knocks down",
        ),
        (
            assaults().any(|assault| assault.targets.len() > 1),
            "models strike and fall in typed order",
        ),
    ]
    .map(|(applies, note)| applies.then(|| note.to_owned()));
    notes.into_iter().flatten().collect()
}
