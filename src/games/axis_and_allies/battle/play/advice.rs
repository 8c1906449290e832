//! Advice that a player can follow at the table: an order of loss, and when to retreat.

use super::rules::{Entry, Losses, Side, Stack, Theatre};
use super::solver::{self, Precision, Result, RetreatMap};
use super::{Play, Question, Retreat, orders, with_counter};
use crate::budget::Budget;
use crate::report::counted;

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
    pub fn new(battle: &Question, play: &Play, budget: &Budget) -> Result<Self> {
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
        let is_news = |worth: &f64| (worth - best).abs() > WORTH_WORDS * orders::point(battle);
        Ok(Self { retreat, worth: worth.filter(is_news) })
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

    pub fn in_words(self) -> String {
        match self {
            Self::Never => "fight to the end".to_owned(),
            Self::AfterOneRound => "leave after one round".to_owned(),
            Self::DownToPlanes => "leave when you are down to planes".to_owned(),
            Self::DownTo(units) => {
                format!("leave when you are down to {}", counted(units, "unit", "units"))
            }
            Self::AtLead(lead @ 1..) => {
                format!("stay only while you have {} more units than they do", lead + 1)
            }
            Self::AtLead(0) => "stay only while you outnumber them".to_owned(),
            Self::AtLead(-1) => "leave if they outnumber you".to_owned(),
            Self::AtLead(lead) => format!("leave if they outnumber you by {}", -lead),
        }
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

pub const CHEAPEST_IN_WORDS: &str = "lose the cheapest first";
/// An order that names more runs than this is too much to remember.
const MOST_IN_WORDS: usize = 4;

/// How `side` takes its casualties in a battle with fixed orders.
pub fn in_words(orders: &Question, side: Side) -> String {
    let losses = Losses::shortest(&orders.kept_runs(side), orders.rules(), side);
    let kept = orders.keep_land.filter(|kept| side == Side::Attacker && *kept > 0);
    let kept = kept.map(|kept| counted(kept, "land unit", "land units"));
    let order = match (&orders.losses[side], kept) {
        _ if losses.entries().len() <= MOST_IN_WORDS => {
            entries_in_words(losses.entries(), orders.units_at_risk(side))
        }
        (Losses::Weakest, Some(kept)) => {
            format!("lose the weakest first, and keep {kept} to the end")
        }
        (Losses::Weakest, None) => "lose the weakest first".to_owned(),
        _ => "lose units in the order under Details".to_owned(),
    };
    order + if orders.spares_carriers[side] { ", leaving the carriers undamaged" } else { "" }
}

fn entries_in_words(entries: &[Entry], units: Stack) -> String {
    let name = |entry: &Entry| match entry.count {
        Some(count) => entry.unit.counted(count),
        None if units[entry.unit] == 1 => format!("the {}", entry.unit.name()),
        None => entry.unit.plural().to_owned(),
    };
    let names =
        |is_last| Vec::from_iter(entries.iter().filter(|it| it.is_last == is_last).map(name));
    let first = names(false).split_first().map(|names| match names {
        (only, []) => format!("lose {only} first"),
        (first, then) => format!("lose {first} first, then {}", then.join(", ")),
    });
    let last = names(true).split_last().map(|names| match names {
        (only, []) => format!("keep {only} to the end"),
        (last, before) => format!("keep {} and, last of all, {last}", before.join(", ")),
    });
    match (first, last) {
        (Some(first), Some(last)) => format!("{first}, and {last}"),
        (first, last) => first.or(last).unwrap_or_else(|| CHEAPEST_IN_WORDS.to_owned()),
    }
}
