//! Which powers were counted and which were not, what was assumed about the cards, and which typed
//! words changed nothing.

use indexmap::IndexSet;

use super::rules::effect::{Again, Counter, Effect, Roll, Save};
use super::rules::{
    Attack, AttackContext, Class, Clause, Entry, Figure, LeftOut, Number, Power, Reach, Stat,
    Trait, Traits, Unit, UnmetCondition, describe, recipients, why_not,
};
use super::solver::{Acting, AttackOption, Dice, Volley};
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
    /// What could be typed to bring a power of the card into play.
    pub available: IndexSet<String>,
    /// Known powers that do nothing here, each with why.
    pub not_in_play: IndexSet<String>,
    pub unused: Vec<Unused>,
    pub warnings: IndexSet<String>,
    /// What it was taken to be, where a power asked and nothing said.
    pub taken_as: IndexSet<String>,
    /// Any distance that was assumed for its powers.
    pub distances: IndexSet<String>,
}

/// How near a power comes to acting.
enum Verdict {
    Acts,
    Unmet(&'static Clause, UnmetCondition),
}

pub fn parts<'a>(side: Side, volleys: impl IntoIterator<Item = &'a Volley>) -> Vec<Part<'a>> {
    let mut parts: Vec<_> =
        volleys.into_iter().flat_map(Volley::contexts).map(|context| (side, context)).collect();
    parts.dedup();
    parts
}

fn checks<'a>(
    power: &'a Power,
    parts: &'a [Part],
) -> impl Iterator<Item = (&'static Clause, &'a AttackContext, Option<UnmetCondition>)> {
    power.rule.clauses.iter().flat_map(move |clause| {
        parts
            .iter()
            .map(move |(side, context)| (clause, *context, power.unmet(clause, *side, context)))
    })
}

fn verdict(power: &Power, parts: &[Part]) -> Option<Verdict> {
    let nearest = checks(power, parts).max_by_key(|(_, _, unmet)| (unmet.is_none(), *unmet))?;
    Some(nearest.2.map_or(Verdict::Acts, |unmet| Verdict::Unmet(nearest.0, unmet)))
}

fn is_not_counted(clause: &Clause) -> bool {
    matches!(clause.effect, Effect::NotCounted(_))
}

/// The other card's traits that these powers ask about.
pub fn asked_by(powers: &[Power], parts: &[Part]) -> Traits {
    let all = powers.iter().flat_map(|power| {
        let is_asked = power.is_typed || power.rule.board.is_none();
        checks(power, parts).filter(move |(clause, _, unmet)| {
            !is_not_counted(clause)
                && unmet.is_none_or(|unmet| unmet == UnmetCondition::OtherCard && is_asked)
        })
    });
    all.fold(Traits::NONE, |asked, (clause, ..)| asked | clause.tests())
}

impl Notes {
    pub fn add_powers(&mut self, figure: &Figure, parts: &[Part]) {
        let card = figure.card();
        let mut has_switched_off = false;
        for entry in card.entries() {
            let name = entry.name();
            let Some(power) = entry.power else {
                match card.no_powers {
                    true => self.not_in_play.insert(format!("{name} (no powers)")),
                    false => self.not_counted.insert(name),
                };
                continue;
            };
            match (entry.left_out, verdict(&power, parts)) {
                (Some(LeftOut::Repeated), _) if power.is_typed => {
                    self.unused.push(Unused::word(name, "counted once"));
                }
                (Some(LeftOut::ForOthers), _) => {
                    self.unused.push(Unused::word(name, recipients(power.rule)))
                }
                (Some(LeftOut::SwitchedOff), Some(Verdict::Acts)) => {
                    has_switched_off = true;
                    self.not_in_play.insert(format!("{name} (no powers)"));
                }
                (Some(_), _) | (_, None) => {}
                (None, Some(Verdict::Acts)) => self.add_acting(&entry, power, parts),
                (None, Some(Verdict::Unmet(clause, unmet))) => {
                    self.add_unmet(name, power, clause, unmet)
                }
            }
            if entry.left_out.is_none() {
                self.add_distances(power, parts);
            }
        }
        if card.no_powers && !has_switched_off {
            self.unused.push(Unused::word("no powers", "no power of its card counts here"));
        }
        if !figure.typed.nicknames.is_empty() {
            self.unused.push(Unused::word("aka", "only a saved line has other names"));
        }
    }

    fn add_acting(&mut self, entry: &Entry, power: Power, parts: &[Part]) {
        let acting =
            || checks(&power, parts).filter(|(_, _, unmet)| unmet.is_none()).map(|it| it.0);
        if acting().any(is_not_counted) {
            self.not_counted.insert(entry.name());
        } else if power.rule.attack().is_some() {
            self.counted.insert(power.rule.short_name().to_owned());
        } else if !(power.is_typed && power.rule.is_situational()) {
            self.counted.insert(entry.name());
        }
        if matches!(power.rule.number, Number::Count { .. }) && !power.is_typed {
            self.add_available(power);
        }
    }

    fn add_unmet(&mut self, name: String, power: Power, clause: &Clause, unmet: UnmetCondition) {
        match unmet {
            _ if power.is_typed => self.unused.push(Unused::word(name, why_not(clause, unmet))),
            UnmetCondition::NotTyped | UnmetCondition::OtherAttack => self.add_available(power),
            UnmetCondition::MatchupOnly | UnmetCondition::ForFriends => {}
            _ => _ = self.not_in_play.insert(format!("{name} ({})", why_not(clause, unmet))),
        }
    }

    fn add_available(&mut self, power: Power) {
        let typed = match power.rule.number {
            Number::Count { most, .. } => format!("{} {}", power.rule.spelling(), most.min(2)),
            _ => power.to_string(),
        };
        self.available.insert(format!("`{typed}`"));
    }

    fn add_distances(&mut self, power: Power, parts: &[Part]) {
        for (clause, context, unmet) in checks(&power, parts) {
            let is_open = context.reach == Reach::Ranged && context.typed_distance.is_none();
            let is_added = clause.effect == Effect::Save(Save::Ignore(Roll::PlusDistance));
            if !is_open || unmet.is_some_and(|unmet| unmet != UnmetCondition::Distance) {
                continue;
            } else if is_added || clause.beyond.is_some() {
                self.distances.insert(format!("{} spaces away", context.distance()));
            } else if clause.within.is_some_and(|spaces| spaces < context.range) {
                self.distances.insert(format!("near enough for {}", power.rule.name));
            }
        }
    }

    /// `asked` is what the other side's powers ask about this card.
    pub fn add_traits(&mut self, figure: &Figure, unit: &Unit, asked: Traits) {
        let assumed = asked.with_rivals().among(unit.assumed);
        // Several figures are plainly a squad.
        let plain = if unit.figures > 1 { Traits::KINDS } else { Traits::NONE };
        let chosen = assumed.among(unit.traits).without(plain);
        let lacking = asked.among(unit.assumed).without(Traits::SIZES | Traits::KINDS);
        let lacking = lacking.iter().map(|one| format!("not {one}"));
        let chosen = chosen
            .iter()
            .map(|it| if it == Trait::Hero { "a hero".to_owned() } else { it.to_string() });
        self.taken_as.extend(chosen.chain(lacking));
        let rules_out_an_aura =
            figure.card().entries().iter().any(|it| it.left_out == Some(LeftOut::ForOthers));
        let unasked = if rules_out_an_aura {
            Traits::NONE
        } else {
            figure.typed.traits.without(asked.with_rivals())
        };
        for word in unasked.words() {
            self.unused.push(Unused::word(word, "no power here asks about it"));
        }
    }

    /// What was typed for an attack that none of its `ways` can use.
    pub fn add_options(
        &mut self,
        figure: &Figure,
        class: Option<Class>,
        options: &[&AttackOption],
    ) {
        let asked = || options.iter().filter(|option| !option.is_last_resort);
        let name = figure.name().map_or("It".to_owned(), |name| shorten(name, 60));
        let has_special = options.iter().any(|option| option.special.is_some());
        let has_card = figure.named.is_some() && figure.typed.stat(Stat::Attack).is_none();
        if class == Some(Class::Special) && has_card && !has_special {
            self.warnings.insert(format!("{name} has no special attack, so it keeps its own dice"));
        }
        if let Some(option) =
            asked().next().filter(|_| asked().all(|option| option.shots.is_empty()))
        {
            self.warnings.insert(format!(
                "{} cannot be used: {}",
                option.name(),
                option.why_unusable()
            ));
        }
        let Some(targets) = figure.typed.stat(Stat::Targets) else { return };
        match options.iter().map(|option| option.most_targets).max() {
            Some(most) if most >= targets => {}
            Some(most @ 2..) => {
                self.warnings.insert(format!("It reaches at most {most} targets"));
            }
            _ => self
                .unused
                .push(Unused::word(Stat::Targets.written(targets), "it has no area attack")),
        }
    }

    /// The stats of an attacker that nothing reads.
    pub fn add_attacker(&mut self, attack: &Attack, volley: &Volley) {
        let option = &volley.option;
        for (stat, value) in &attack.by.typed.stats {
            let why = match stat {
                Stat::Range if attack.reach.is_some() => "the attack's reach is typed",
                Stat::Range if option.special.is_some() => "a named attack has its own range",
                Stat::Wounds | Stat::LifeLeft if !reads_own_wounds(option) => {
                    "no power counts its wounds"
                }
                Stat::Cards if !has_fortune(option) => "one card's figures attack in a turn",
                Stat::Attack if !rolls_typed_dice(option) => "no attack dice are rolled",
                _ => continue,
            };
            self.unused.push(Unused::word(stat.written(*value), why));
        }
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

fn reads_own_wounds(option: &AttackOption) -> bool {
    let adds_them = |effect| matches!(effect, Effect::D20(table) if table.adds_own_wounds);
    option.counts(Counter::OwnWounds).is_some()
        || option.shots.iter().any(|shot| shot.needs.reads_wounds())
        || option.acting().iter().any(|it| adds_them(it.effect))
}

fn has_fortune(option: &AttackOption) -> bool {
    option.acting().iter().any(|it| matches!(it.effect, Effect::Again(Again::Fortune(_))))
}

fn rolls_typed_dice(option: &AttackOption) -> bool {
    let is_rolled = |dice: &Dice| matches!(dice, Dice::Fixed(_) | Dice::Pool { .. });
    option.first.context.class != Class::Swipe
        && option.shots.iter().all(|shot| is_rolled(&shot.dice))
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
