//! Notes on a card: which powers were counted, what was assumed, and which words were unused.

use indexmap::IndexSet;

use super::rules::effect::{Again, Counter, Effect, Roll, Save};
use super::rules::{
    Attack, AttackContext, Class, Clause, Figure, LeftOut, Number, Power, Reach, Stat, Trait,
    Traits, Unit, UnmetCondition, describe, recipients, why_not,
};
use super::solver::{Acting, AttackOption, Dice, Need, Shot, Volley};
use crate::games::sides::Side;
use crate::notation::shorten;
use crate::report::{Fact, Section, Unused, abridged, applying, fact};

const LONGEST_LIST: usize = 160;
const MOST_POWERS: usize = 8;

/// A card's part in one kind of attack.
pub type Part<'a> = (Side, &'a AttackContext);

/// The notes on one side.
#[derive(Debug, Default)]
pub struct Notes {
    pub counted: IndexSet<String>,
    /// Powers that might have moved a figure.
    pub not_counted: IndexSet<String>,
    /// Words that would bring a power of the card into play.
    pub available: IndexSet<String>,
    /// Known powers that do nothing here, each with why.
    pub not_in_play: IndexSet<String>,
    pub unused: Vec<Unused>,
    pub warnings: IndexSet<String>,
    /// The traits that it was taken to have, where a power asked and nothing said.
    pub taken_as: IndexSet<String>,
    /// Any distance that was assumed for its powers.
    pub distances: IndexSet<String>,
}

pub fn parts<'a>(side: Side, volleys: impl IntoIterator<Item = &'a Volley>) -> Vec<Part<'a>> {
    let contexts = volleys.into_iter().flat_map(Volley::contexts);
    let mut parts: Vec<_> = contexts.map(|context| (side, context)).collect();
    parts.dedup();
    parts
}

/// One clause of a power, tried in one kind of attack.
#[derive(Clone, Copy)]
struct Check<'a> {
    clause: &'static Clause,
    context: &'a AttackContext,
    unmet: Option<UnmetCondition>,
}

fn checks<'a>(power: Power, parts: &'a [Part]) -> impl Iterator<Item = Check<'a>> {
    power.rule.clauses.iter().flat_map(move |clause| {
        let check = move |context, unmet| Check { clause, context, unmet };
        parts.iter().map(move |(side, it)| check(*it, power.unmet(clause, *side, it)))
    })
}

fn is_not_counted(check: Check) -> bool {
    matches!(check.clause.effect, Effect::NotCounted(_))
}

/// The other card's traits that these powers ask about.
pub fn asked_by(powers: &[Power], parts: &[Part]) -> Traits {
    let all = powers.iter().flat_map(|power| {
        let is_asked = power.is_typed || power.rule.board.is_none();
        let asks = move |unmet| unmet == UnmetCondition::OtherCard && is_asked;
        checks(*power, parts).filter(move |it| !is_not_counted(*it) && it.unmet.is_none_or(asks))
    });
    all.map(|check| check.clause.tests()).collect()
}

impl Notes {
    pub fn add_powers(&mut self, figure: &Figure, parts: &[Part]) {
        let (card, mut has_switched_off) = (figure.card(), false);
        for entry in card.entries() {
            let name = entry.name();
            let Some(power) = entry.power else {
                match card.no_powers {
                    true => self.not_in_play.insert(format!("{name} (no powers)")),
                    false => self.not_counted.insert(name),
                };
                continue;
            };
            match entry.left_out {
                None => self.add_in_play(name, power, parts),
                Some(LeftOut::Repeated) if power.is_typed => self.add_unused(name, "counted once"),
                Some(LeftOut::ForOthers) => self.add_unused(name, &recipients(power.rule)),
                Some(LeftOut::SwitchedOff) if checks(power, parts).any(|it| it.unmet.is_none()) => {
                    has_switched_off = true;
                    self.not_in_play.insert(format!("{name} (no powers)"));
                }
                Some(_) => {}
            }
        }
        if card.no_powers && !has_switched_off {
            self.add_unused("no powers", "no power of its card counts here");
        }
        if !figure.typed.nicknames.is_empty() {
            self.add_unused("aka", "only a saved line has other names");
        }
    }

    pub fn add_unused(&mut self, word: impl ToString, why: &str) {
        self.unused.push(Unused::word(word, why));
    }

    fn add_in_play(&mut self, name: String, power: Power, parts: &[Part]) {
        self.distances.extend(checks(power, parts).filter_map(|it| assumed_distance(power, it)));
        let nearest = checks(power, parts).max_by_key(|it| (it.unmet.is_none(), it.unmet));
        let Some(Check { clause, unmet, .. }) = nearest else { return };
        let Some(unmet) = unmet else { return self.add_acting(name, power, parts) };
        match unmet {
            _ if power.is_typed => self.add_unused(name, &why_not(clause, unmet)),
            UnmetCondition::NotTyped | UnmetCondition::OtherAttack => self.add_available(power),
            UnmetCondition::MatchupOnly | UnmetCondition::ForFriends => {}
            _ => _ = self.not_in_play.insert(format!("{name} ({})", why_not(clause, unmet))),
        }
    }

    fn add_acting(&mut self, name: String, power: Power, parts: &[Part]) {
        if checks(power, parts).any(|it| it.unmet.is_none() && is_not_counted(it)) {
            self.not_counted.insert(name);
        } else if power.rule.attack().is_some() {
            self.counted.insert(power.rule.short_name().to_owned());
        } else if !(power.is_typed && power.rule.is_situational()) {
            self.counted.insert(name);
        }
        if matches!(power.rule.number, Number::Count { .. }) && !power.is_typed {
            self.add_available(power);
        }
    }

    fn add_available(&mut self, power: Power) {
        self.available.insert(match power.rule.number {
            Number::Count { most, .. } => format!("`{} {}`", power.rule.spelling(), most.min(2)),
            _ => format!("`{power}`"),
        });
    }

    /// `asked` is what the other side's powers ask about this card.
    pub fn add_traits(&mut self, figure: &Figure, unit: &Unit, asked: Traits) {
        // Several figures are plainly a squad.
        let plain = if unit.figures > 1 { Traits::KINDS } else { Traits::NONE };
        for one in asked.with_rivals().among(unit.assumed).among(unit.traits).without(plain).iter()
        {
            self.taken_as.insert(if one == Trait::Hero {
                "a hero".into()
            } else {
                one.to_string()
            });
        }
        let lacking = asked.among(unit.assumed).without(Traits::SIZES | Traits::KINDS);
        self.taken_as.extend(lacking.iter().map(|one| format!("not {one}")));
        // A trait that rules out an aura has had its effect.
        if figure.card().entries().iter().all(|it| it.left_out != Some(LeftOut::ForOthers)) {
            let unasked = figure.typed.traits.without(asked.with_rivals());
            unasked.iter().for_each(|one| self.add_unused(one, "no power here asks about it"));
        }
    }

    /// Notes a kind of attack or a number of targets that none of the card's `options` can use.
    pub fn add_options(&mut self, by: &Figure, class: Option<Class>, options: &[&AttackOption]) {
        let has_special = options.iter().any(|option| option.special.is_some());
        let wants_own = class == Some(Class::Special) && by.typed.stat(Stat::Attack).is_none();
        if let Some(name) = by.name().filter(|_| wants_own && !has_special) {
            let name = shorten(name, 60);
            self.warnings.insert(format!("{name} has no special attack, so it keeps its own dice"));
        }
        let asked = || options.iter().filter(|option| !option.is_last_resort);
        if let Some(it) = asked().next().filter(|_| asked().all(|it| it.shots.is_empty())) {
            self.warnings.insert(format!("{} cannot be used: {}", it.name(), it.why_unusable()));
        }
        let Some(targets) = by.typed.stat(Stat::Targets) else { return };
        match options.iter().map(|option| option.most_targets).max() {
            Some(most) if most >= targets => {}
            Some(most @ 2..) => {
                _ = self.warnings.insert(format!("It reaches at most {most} targets"))
            }
            _ => self.add_unused(Stat::Targets.written(targets), "it has no area attack"),
        }
    }

    /// Notes the stats of an attacker that the attack which it chose does not read.
    pub fn add_attacker(&mut self, attack: &Attack, option: &AttackOption) {
        let reads_wounds = reads_own_wounds(option);
        let has_fortune = option.has_effect(|it| matches!(it, Effect::Again(Again::Fortune(_))));
        let is_rolled = |shot: &Shot| matches!(shot.dice, Dice::Fixed(_) | Dice::Pool { .. });
        let rolls =
            option.first.context.class != Class::Swipe && option.shots.iter().all(is_rolled);
        self.unused.extend(unused_stats(&attack.by, |stat| match stat {
            Stat::Range if attack.reach.is_some() => Some("the attack's reach is typed"),
            Stat::Range if option.special.is_some() => Some("a named attack has its own range"),
            Stat::Wounds | Stat::LifeLeft if !reads_wounds => Some("no power counts its wounds"),
            Stat::Cards if !has_fortune => Some("one card's figures attack in a turn"),
            Stat::Attack if !rolls => Some("no attack dice are rolled"),
            _ => None,
        }));
    }

    /// The footer's words on what a card was taken to be, with `who` for its name.
    pub fn assumed(&self, who: &str) -> impl Iterator<Item = String> + use<> {
        let taken_as = format!("{who} taken as {}", Fact::joined(&self.taken_as, ", "));
        applying([(!self.taken_as.is_empty(), taken_as)]).chain(self.distances.clone())
    }

    /// One line for the powers that were counted on both sides, and those that could be typed.
    pub fn powers_with(&self, other: &Self) -> Option<Fact> {
        side_by_side([
            listed("Counted", self.counted.union(&other.counted)),
            listed("Could add", self.available.union(&other.available)),
        ])
    }
}

/// The typed stats for which `why` gives a reason.
pub fn unused_stats<'a>(of: &Figure, mut why: impl FnMut(Stat) -> Option<&'a str>) -> Vec<Unused> {
    let unused =
        |(&stat, &it): (&Stat, _)| why(stat).map(|why| Unused::word(stat.written(it), why));
    of.typed.stats.iter().filter_map(unused).collect()
}

fn assumed_distance(power: Power, Check { clause, context, unmet }: Check) -> Option<String> {
    let is_open = context.reach == Reach::Ranged && context.typed_distance.is_none();
    let is_added = clause.effect == Effect::Save(Save::Ignore(Roll::PlusDistance));
    let is_near = clause.within.is_some_and(|spaces| spaces < context.range);
    match is_open && unmet.is_none_or(|it| it == UnmetCondition::Distance) {
        true if is_added || clause.beyond.is_some() => {
            Some(format!("{} spaces away", context.distance()))
        }
        true if is_near => Some(format!("near enough for {}", power.rule.name)),
        _ => None,
    }
}

fn reads_own_wounds(option: &AttackOption) -> bool {
    let reads = |shot: &Shot| matches!(shot.needs, Need::WoundsBelow(_) | Need::AWoundToSpare);
    option.counts(Counter::OwnWounds).is_some()
        || option.shots.iter().any(reads)
        || option.has_effect(|it| matches!(it, Effect::D20(table) if table.adds_own_wounds))
}

/// "Counted: Tough, Vanish 9". A long list is cut between two names.
pub fn listed(title: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Fact> {
    let names: Vec<_> = names.into_iter().map(|it| shorten(it.as_ref(), LONGEST_LIST)).collect();
    let fits = |count: &usize| names[..*count].join(", ").chars().count() <= LONGEST_LIST;
    let fitting = (1..=names.len()).take_while(fits).last()?;
    Some(fact!("{title}: {}", Fact::joined(abridged(names, fitting + 1), ", ")))
}

/// One line of whichever parts apply, if any do.
pub fn side_by_side<const PARTS: usize>(parts: [Option<Fact>; PARTS]) -> Option<Fact> {
    parts.iter().any(Option::is_some).then(|| Fact::beside(parts.into_iter().flatten()))
}

/// The working's section on what each power does.
pub fn described<'a>(acting: impl Iterator<Item = &'a Acting>) -> Option<Section> {
    let line = |it: &Acting| format!("{}: {}", it.power, describe(it.power.rule));
    let lines: IndexSet<_> = acting.map(|it| shorten(&line(it), LONGEST_LIST)).collect();
    (!lines.is_empty()).then(|| Section::lines("Powers", abridged(lines, MOST_POWERS)))
}
