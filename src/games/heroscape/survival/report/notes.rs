//! Which powers were counted, which were not, and which typed words changed nothing.

use crate::games::heroscape::rules::{
    Attack, AttackKind, Card, Entry, Figure, LeftOut, Power, Stat, made,
};
use crate::games::heroscape::survival::question::Question;
use crate::games::sides::Side;
use crate::notation::shorten;
use crate::report::Unused;

const LONGEST_LIST: usize = 160;

/// The notes on one side.
#[derive(Debug, Default)]
pub struct Notes {
    counted: Vec<String>,
    /// Powers that are not known, and so might have moved a figure.
    not_counted: Vec<String>,
    /// Known powers that do nothing here, each with why.
    idle: Vec<String>,
    pub unused: Vec<Unused>,
}

impl Notes {
    pub fn of_figure(question: &Question) -> Self {
        let kinds: Vec<_> = made(&question.attacks).map(Attack::kind).collect();
        let mut notes = Self::default();
        notes.add_stats(&question.figure);
        notes.add_powers(&question.figure.card(), Side::Defender, &kinds);
        notes
    }

    pub fn of_attacks(attacks: &[Attack]) -> Self {
        let mut notes = Self::default();
        if made(attacks).count() < attacks.len() {
            notes.unused.push(Unused::word("0x", "an attack that is never made"));
        }
        for attack in made(attacks) {
            notes.add_powers(&attack.by.card(), Side::Attacker, &[attack.kind()]);
            if let (Some(range), Some(reach)) = (attack.by.typed.stat(Stat::Range), attack.reach) {
                notes.unused.push(Unused::word(
                    format!("range {range}"),
                    format!("the attack is `{reach}`"),
                ));
            }
        }
        notes
    }

    pub fn counted(&self, title: &str) -> Option<String> {
        listed(title, &self.counted)
    }

    pub fn not_counted(&self, title: &str) -> Option<String> {
        listed(title, &self.not_counted)
    }

    pub fn idle(&self, title: &str) -> Option<String> {
        listed(title, &self.idle)
    }

    fn add_stats(&mut self, figure: &Figure) {
        let has_threat_range = figure.card().threat_range().is_some();
        for (stat, value) in &figure.typed.stats {
            let why = match stat {
                Stat::Attack => "its own dice; those rolled against it go in `attack`",
                Stat::Move | Stat::Range if !has_threat_range => {
                    "threat range needs move and range"
                }
                Stat::Points if *value == 0 => "nothing to divide by",
                _ => continue,
            };
            self.unused.push(Unused::word(stat.written(*value), why));
        }
        self.unused
            .extend(figure.typed.class().map(|class| Unused::word(class, "only `/rank` reads it")));
    }

    fn add_powers(&mut self, card: &Card, side: Side, kinds: &[AttackKind]) {
        let entries = card.entries(side);
        for entry in &entries {
            let name = entry.printed.map(str::to_owned).or(entry.power.map(|it| it.to_string()));
            let name = name.unwrap_or_default();
            match (why_idle(entry, side, kinds), entry.printed) {
                (None, _) if entry.power.is_some_and(|power| power.rule.is_situational) => {}
                (None, _) => add(&mut self.counted, name),
                (Some(why), None) => self.unused.push(Unused::word(name, why)),
                (Some(_), _) if entry.left_out == Some(LeftOut::Repeated) => {}
                (Some(_), _) if entry.power.is_none() => add(&mut self.not_counted, name),
                (Some(why), _) => add(&mut self.idle, format!("{name} ({why})")),
            }
        }
        let switches_off = |entry: &Entry| entry.left_out == Some(LeftOut::SwitchedOff);
        if card.no_powers && !entries.iter().any(switches_off) {
            self.unused.push(Unused::word("no powers", "no power of its card counts here"));
        }
    }
}

fn why_idle(entry: &Entry, side: Side, kinds: &[AttackKind]) -> Option<String> {
    let why = match (entry.left_out, side) {
        (None, _) => return entry.power.and_then(|power| why_it_never_acts(power, side, kinds)),
        (Some(LeftOut::Unknown), _) => "not known",
        (Some(LeftOut::OtherSide), Side::Defender) => "only when it attacks",
        (Some(LeftOut::OtherSide), Side::Attacker) => "only when it defends",
        (Some(LeftOut::Repeated), _) => "counted once",
        (Some(LeftOut::NotTyped), _) => "only when typed",
        (Some(LeftOut::SwitchedOff), _) => "no powers",
    };
    Some(why.to_owned())
}

fn why_it_never_acts(power: Power, side: Side, kinds: &[AttackKind]) -> Option<String> {
    let scope = power.rule.scope(side);
    let preposition = if side == Side::Attacker { "in" } else { "against" };
    let acts = kinds.iter().any(|kind| scope.covers(*kind));
    (!acts).then(|| format!("only {preposition} {}", scope.attacks()))
}

fn add(list: &mut Vec<String>, note: String) {
    if !list.contains(&note) {
        list.push(note);
    }
}

fn listed(title: &str, names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{title}: {}", shorten(&names.join(", "), LONGEST_LIST)))
}
