//! Which powers were counted and which were not, what was assumed about the cards, and which typed
//! words changed nothing.

use super::rules::effect::{Again, Counter, Effect, Roll, Save};
use super::rules::{
    Attack, AttackContext, Class, Clause, Entry, Figure, LeftOut, Number, Power, Reach, Stat,
    Trait, Traits, Unit, UnmetCondition, recipients, why_not,
};
use super::solver::{AttackOption, Dice, Volley};
use crate::games::sides::Side;
use crate::notation::shorten;
use crate::report::Unused;

const LONGEST_LIST: usize = 160;

/// A card's part in one kind of attack.
pub type Part<'a> = (Side, &'a AttackContext);

/// The notes on one side.
#[derive(Debug, Default)]
pub struct Notes {
    pub counted: Vec<String>,
    /// Powers that might have moved a figure.
    pub not_counted: Vec<String>,
    /// What could be typed to bring a power of the card into play.
    pub available: Vec<String>,
    /// Known powers that do nothing here, each with why.
    pub not_in_play: Vec<String>,
    pub unused: Vec<Unused>,
    pub warnings: Vec<String>,
    /// What it was taken to be, where a power asked and nothing said.
    pub taken_as: Vec<String>,
    /// Any distance that was assumed for its powers.
    pub distances: Vec<String>,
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
                    true => add(&mut self.not_in_play, format!("{name} (no powers)")),
                    false => add(&mut self.not_counted, name),
                }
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
                    add(&mut self.not_in_play, format!("{name} (no powers)"));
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
            add(&mut self.not_counted, entry.name());
        } else if power.rule.attack().is_some() {
            add(&mut self.counted, power.rule.short_name().to_owned());
        } else if !(power.is_typed && power.rule.is_situational()) {
            add(&mut self.counted, entry.name());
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
            _ => add(&mut self.not_in_play, format!("{name} ({})", why_not(clause, unmet))),
        }
    }

    fn add_available(&mut self, power: Power) {
        let typed = match power.rule.number {
            Number::Count { most, .. } => format!("{} {}", power.rule.spelling(), most.min(2)),
            _ => power.to_string(),
        };
        add(&mut self.available, format!("`{typed}`"));
    }

    fn add_distances(&mut self, power: Power, parts: &[Part]) {
        for (clause, context, unmet) in checks(&power, parts) {
            let is_open = context.reach == Reach::Ranged && context.typed_distance.is_none();
            let is_added = clause.effect == Effect::Save(Save::Ignore(Roll::PlusDistance));
            if !is_open || unmet.is_some_and(|unmet| unmet != UnmetCondition::Distance) {
                continue;
            } else if is_added || clause.beyond.is_some() {
                add(&mut self.distances, format!("{} spaces away", context.distance()));
            } else if clause.within.is_some_and(|spaces| spaces < context.range) {
                add(&mut self.distances, format!("near enough for {}", power.rule.name));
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
        chosen.chain(lacking).for_each(|word| add(&mut self.taken_as, word));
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
            add(
                &mut self.warnings,
                format!("{name} has no special attack, so it keeps its own dice"),
            );
        }
        if let Some(option) =
            asked().next().filter(|_| asked().all(|option| option.shots.is_empty()))
        {
            add(
                &mut self.warnings,
                format!("{} cannot be used: {}", option.name(), option.why_unusable()),
            );
        }
        let Some(targets) = figure.typed.stat(Stat::Targets) else { return };
        match options.iter().map(|option| option.most_targets).max() {
            Some(most) if most >= targets => {}
            Some(most @ 2..) => {
                add(&mut self.warnings, format!("It reaches at most {most} targets"))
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
    pub fn assumed(&self, who: &str) -> Vec<String> {
        let taken_as = (!self.taken_as.is_empty())
            .then(|| format!("{who} taken as {}", self.taken_as.join(", ")));
        taken_as.into_iter().chain(self.distances.iter().cloned()).collect()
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

fn add(list: &mut Vec<String>, note: String) {
    if !list.contains(&note) {
        list.push(note);
    }
}

/// All of two sides' lists, each thing once.
pub fn joined<'a>(lists: impl IntoIterator<Item = &'a Vec<String>>) -> Vec<String> {
    let mut all = Vec::new();
    lists.into_iter().flatten().for_each(|note| add(&mut all, note.clone()));
    all
}

/// "Counted: Tough, Vanish 9". A long list is cut between two names.
pub fn listed(title: &str, names: &[String]) -> Option<String> {
    let mut length = 0;
    let fits = names.iter().map(|name| shorten(name, LONGEST_LIST)).take_while(|name| {
        length += name.chars().count() + 2;
        length <= LONGEST_LIST + 2
    });
    let mut shown: Vec<_> = fits.collect();
    if shown.len() < names.len() {
        shown.push(format!("and {} more", names.len() - shown.len()));
    }
    (!names.is_empty()).then(|| format!("{title}: {}", shown.join(", ")))
}

/// One line for what was counted on both sides, and what could be typed.
pub fn powers_line(notes: [&Notes; 2]) -> Option<String> {
    let counted = listed("Counted", &joined(notes.map(|notes| &notes.counted)));
    let available = listed("Could add", &joined(notes.map(|notes| &notes.available)));
    let parts: Vec<_> = counted.into_iter().chain(available).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}
