//! One wound roll: the die, any Fate, and the damage.

use std::collections::BTreeMap;

use super::spread::{Spread, State, Step, Victim};
use crate::games::middle_earth::rules::{Damage, WoundRoll};

const FATE_SAVES_ON: u8 = 4;

fn can_kill(victim: Victim, damage: Damage) -> bool {
    (1..=damage.most).contains(&victim.wounds)
}

/// `rolls` has one for each target. A state whose target is not due a roll is left as it is.
pub fn roll_to_wound(
    before: &Spread,
    rolls: &[WoundRoll],
    damage: Damage,
    is_due: fn(Victim) -> bool,
) -> Spread {
    let mut after = Spread::default();
    let most_fate = before.iter().map(|(state, _)| state.target.fate).max().unwrap_or(0);
    let mut wounded_by_fate = vec![after.clone(); usize::from(most_fate) + 1];
    let mut known = BTreeMap::new();
    for (state, tally) in before.iter() {
        if !is_due(state.target) {
            after.add(state, tally, Step::of(1.0));
            continue;
        }
        let (roll, can_kill) =
            (rolls[usize::from(state.target.place)], can_kill(state.target, damage));
        let attempts = known
            .entry((roll, state.striker, can_kill))
            .or_insert_with(|| roll.attempts(state.striker, can_kill));
        for attempt in attempts {
            let striker_spends = state.striker.might - attempt.left.might;
            let step = Step { wounds: attempt.wounds, striker_spends, ..Step::of(attempt.chance) };
            let wounded = &mut wounded_by_fate[usize::from(state.target.fate)];
            let into = if attempt.wounds { wounded } else { &mut after };
            into.add(State { striker: attempt.left, ..state }, tally, step);
        }
    }
    while let Some(wounded) = wounded_by_fate.pop() {
        match wounded_by_fate.last_mut() {
            Some(unsaved) => try_fate(&wounded, damage, &mut after, unsaved),
            None => deal(&wounded, damage, &mut after),
        }
    }
    after
}

/// Tries one point of Fate against a wound.
fn try_fate(wounded: &Spread, damage: Damage, saved: &mut Spread, unsaved: &mut Spread) {
    for (state, tally) in wounded.iter() {
        let (victim, failing_faces) = (state.target, FATE_SAVES_ON - 1);
        let after = |spent: u8| {
            let fate = victim.fate - 1;
            // More Might than its remaining Fate rolls can take makes no difference.
            let might = (victim.might - spent).min(fate * failing_faces);
            State { target: Victim { fate, might, ..victim }, ..state }
        };
        let mended = if can_kill(victim, damage) { victim.might.min(failing_faces) } else { 0 };
        let faces = |faces: u8| Step::of(f64::from(faces) / 6.0);
        saved.add(after(0), tally, faces(6 - failing_faces));
        for target_spends in 1..=mended {
            saved.add(after(target_spends), tally, Step { target_spends, ..faces(1) });
        }
        unsaved.add(after(0), tally, faces(failing_faces - mended));
    }
}

fn deal(wounded: &Spread, damage: Damage, into: &mut Spread) {
    let step = Step::of(1.0 / f64::from(damage.most - damage.least + 1));
    for (state, tally) in wounded.iter() {
        for dealt in damage.least..=damage.most {
            let wounds = state.target.wounds.saturating_sub(dealt);
            into.add(State { target: Victim { wounds, ..state.target }, ..state }, tally, step);
        }
    }
}
