//! The edition, and each rule that moved the number.

use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Edition, Effect, Group, Side, Stat};

pub fn footer(question: &Question, odds: &Odds) -> Vec<String> {
    let plans = question.turns > 1 && !odds.turn_at_a_time;
    let choices = match (odds.fight.roll.has_might(), odds.fight.roll.has_rerolls()) {
        _ if question.is_strikes_alone() => Some("the duel is taken as won"),
        (true, _) if plans => Some("Might is played for the whole fight"),
        (true, _) => Some("Might goes on the duel first"),
        (false, true) => Some("re-rolls are played to win"),
        (false, false) => None,
    };
    [format!("{} rules", question.edition)].into_iter().chain(choices.map(str::to_owned)).collect()
}

pub fn assumptions(question: &Question, odds: &Odds) -> Vec<String> {
    let groups = || Side::BOTH.into_iter().flat_map(|side| question.present(side));
    let has = |effect| groups().any(|group| group.profile.has(effect));
    let (fighters, is_2024) = (question.fighters(), question.edition == Edition::Of2024);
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
    let (roll, is_alone) = (&odds.fight.roll, question.turns == 1 || odds.turn_at_a_time);
    let aim = match question.aim {
        Aim::Win => "to be left standing",
        Aim::Kill => "to slay a model",
        Aim::Survive => "to lose no model",
    };
    let targets = match question.aim {
        Aim::Kill => "the winners choose their targets for the best chance of a kill",
        _ => "the winners choose their targets for the most kills",
    };
    let has_venom = |group: &Group| group.profile.rules().any(|rule| rule.keyword() == "venom");
    let notes = [
        (groups().any(is_hindered), two_handed),
        (
            has(Effect::RaisesFight),
            &format!("Heroic Strike adds D{}", question.edition.heroic_strike_die()),
        ),
        (has(Effect::RaisesStrength), heroic_strength),
        (groups().any(is_unpaid), "a heroic action with no Might typed is taken as paid"),
        (is_alone && roll.has_rerolls() && roll.has_might(), "re-rolls are played to win"),
        (roll.has_might() && !has_strikes, "Might is spent to win the duel"),
        (
            is_alone && roll.has_might() && has_strikes,
            "Might is spent to win the duel. Both sides then play it for kills, and next for Wounds",
        ),
        (odds.counsel.is_some(), "`rolled` gives the dice as they lie, before modifiers and re-rolls"),
        (!is_alone, &format!("each side plays every choice {aim} by the end of the last turn")),
        (question.turns > 1, "a charge, `prone` and `rolled` count in the first turn only"),
        (question.turns > 1 && has(Effect::HeroicAction), "heroic actions are declared while Might lasts"),
        (groups().any(carries_a_spear), "a model whose spear or pike is in brackets fights in front"),
        (has(Effect::Barrier) && !is_2024, "Might cannot help a strike over a barrier"),
        (groups().any(has_venom) && is_2024, "Venom's roll after the fight is not counted"),
        (
            assumes_knock_down,
            "with no Strength typed, a charge knocks down",
        ),
        (is_alone && assaults().any(|assault| assault.has_choice_of_targets()), targets),
    ]
    .map(|(applies, note)| applies.then(|| note.to_owned()));
    notes.into_iter().flatten().collect()
}
