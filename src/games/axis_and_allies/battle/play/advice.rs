//! The best retreat as a rule that a person can follow at the table, and what the advice is worth.

use super::casualties::{Play, with_counter};
use super::orders;
use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::question::Retreat;
use crate::games::axis_and_allies::battle::solver::retreat_map::RetreatMap;
use crate::games::axis_and_allies::battle::solver::{self, Precision};
use crate::games::axis_and_allies::rules::Theatre;

/// In points: what a rule must gain to be worth a few more words, or to be said to cost anything.
const WORTH_WORDS: f64 = 0.15;

#[derive(Debug, Default)]
pub struct Advice {
    pub retreat: Option<RetreatRule>,
    /// The aim's value when all of this is followed, if that is not the value of the play itself.
    pub worth: Option<f64>,
}

/// When to leave. The plainest come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RetreatRule {
    Never,
    AfterOneRound,
    DownToPlanes,
    DownTo(u16),
    /// See [`Question::retreat_at_lead`].
    AtLead(i16),
}

impl Advice {
    pub fn new(battle: &Question, play: &Play, budget: &Budget) -> Result<Self, Overrun> {
        let mut followed = play.orders.clone();
        let retreat = (battle.retreat == Some(Retreat::Best))
            .then(|| RetreatRule::nearest(&play.tally.retreat_map, battle));
        if let Some(rule) = retreat {
            rule.apply(&mut followed);
        }
        let mut worth = None;
        if battle.has_best_play() {
            let tally = solver::solve(&followed, Precision::ROUGH, budget)?;
            worth = Some(with_counter(battle, tally, Precision::ROUGH, budget)?.aim_value(battle));
        }
        let best = play.tally.aim_value(battle);
        Ok(Self {
            retreat,
            worth: worth.filter(|worth| (worth - best).abs() > WORTH_WORDS * orders::point(battle)),
        })
    }
}

impl RetreatRule {
    /// The rule that gives up least where best play has the choice. A plainer one wins a near tie.
    fn nearest(map: &RetreatMap, battle: &Question) -> Self {
        let most = usize::from(battle.theatre.most_units());
        let (mut by_units, mut by_lead) = (vec![0.0; most + 1], vec![0.0; 2 * most + 1]);
        for (units, square) in map.squares() {
            by_units[usize::from(units.attacker)] += square.gain;
            by_lead[most + usize::from(units.attacker) - usize::from(units.defender)] +=
                square.gain;
        }
        let all = by_units.iter().sum();
        let planes = if battle.theatre == Theatre::Land { map.gain_with_no_land_unit } else { 0.0 };
        let ((units, few), (lead, behind)) = (best_limit(&by_units), best_limit(&by_lead));
        let given_up = [
            (Self::AfterOneRound, all),
            (Self::DownToPlanes, planes),
            (Self::DownTo(units as u16), few),
            (Self::AtLead(lead as i16 - most as i16), behind),
        ];
        let better = |best: (Self, f64), other: (Self, f64)| {
            if other.1 < best.1 - WORTH_WORDS / 2.0 { other } else { best }
        };
        given_up.into_iter().fold((Self::Never, 0.0), better).0
    }

    fn apply(self, battle: &mut Question) {
        (battle.typed_aim, battle.retreat) = (battle.aim(), None);
        match self {
            Self::Never => {}
            Self::AfterOneRound => battle.rounds = Some(1),
            Self::DownToPlanes => battle.retreat = Some(Retreat::Planes),
            Self::DownTo(units) => battle.retreat_at = battle.retreat_at.max(Some(units)),
            Self::AtLead(lead) => battle.retreat_at_lead = Some(lead),
        }
    }
}

/// The index at or under which to leave, so as to give up the least gain, and that gain.
fn best_limit(gains: &[f64]) -> (usize, f64) {
    let sums = gains.iter().scan(0.0, |sum: &mut f64, gain| {
        *sum += gain;
        Some(*sum)
    });
    sums.enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}
