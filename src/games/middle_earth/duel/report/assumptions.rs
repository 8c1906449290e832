//! The edition, and each rule that moved the number.

use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Edition, Effect, Group, Side, Stat};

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
    let has = |effect| groups().any(|group| group.profile.has(effect));
    let fighters = question.fighters();
    let assaults = || Side::BOTH.into_iter().filter_map(|side| odds.fight.assaults[side].as_ref());
    let has_strikes = assaults().any(|assault| !assault.strikers.is_empty());
    let is_hindered =
        |group: &Group| group.profile.has(Effect::TwoHanded) && !group.profile.has(Effect::Burly);
    let carries_a_spear =
        |group: &Group| group.profile.carries(Effect::Spear) || group.profile.carries(Effect::Pike);
    let is_unpaid = |group: &Group| {
        question.heroic_actions(group) > 0 && group.profile.stat(Stat::Might).is_none()
    };
    let (two_handed, heroic_strength) = match question.edition {
        Edition::Of2024 => (
            "a natural 6 ignores the two-handed -1",
            "Heroic Strength doubles, for wound rolls only",
        ),
        Edition::Of2018 => ("two-handed is -1 even on a 6", "Heroic Strength adds D3"),
    };
    let assumes_knock_down = Side::BOTH.into_iter().any(|side| {
        let mut pairs = fighters[side]
            .iter()
            .flat_map(|it| fighters[side.enemy()].iter().map(move |loser| (it, loser)));
        odds.fight.assaults[side].is_some()
            && pairs.any(|(winner, loser)| {
                let is_unknown = loser.strength.is_none()
                    || (winner.is_monstrous_charge && winner.strength.is_none());
                is_unknown && !loser.is_down && winner.knocks_down(loser, None)
            })
    });
    let roll = &odds.fight.roll;
    let notes = [
        (groups().any(is_hindered), two_handed),
        (
            has(Effect::RaisesFight),
            &format!("Heroic Strike adds D{}", question.edition.heroic_strike_die()),
        ),
        (has(Effect::RaisesStrength), heroic_strength),
        (groups().any(is_unpaid), "a heroic action with no Might typed is taken as paid"),
        (roll.has_rerolls() && roll.has_might(), "re-rolls are played to win"),
        (roll.has_might() && !has_strikes, "Might is spent to win the duel"),
        (
            roll.has_might() && has_strikes,
            "Might is spent to win the duel. Both sides then play it for kills, and next for Wounds",
        ),
        (odds.counsel.is_some(), "`rolled` gives the dice as they lie, before modifiers and re-rolls"),
        (question.turns > 1, "each turn is played as if it were the last"),
        (question.turns > 1, "a charge, `prone` and `rolled` count in the first turn only"),
        (question.turns > 1 && has(Effect::HeroicAction), "heroic actions are declared while Might lasts"),
        (groups().any(carries_a_spear), "a model whose spear or pike is in brackets fights in front"),
        (has(Effect::Barrier), "Might cannot help a strike over a barrier"),
        (
            assumes_knock_down,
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
