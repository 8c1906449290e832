//! The attacks that a card may choose from, each laid out as the shots of one figure.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::acting::Acting;
use super::strike::Strike;
use crate::games::heroscape::rules::effect::{
    Again, Amount, Counter, Effect, Luck, Save, Shots, Special, Table, Victims,
};
use crate::games::heroscape::rules::{
    Approach, Assault, AttackContext, Class, Number, Power, Reach, Source, Unit, why_not,
};
use crate::games::sides::{Side, Sides};

/// One card's part of a turn.
#[derive(Debug, Clone)]
pub struct Volley {
    pub by: Unit,
    pub times: u32,
    pub option: AttackOption,
}

#[derive(Debug, Clone)]
pub struct AttackOption {
    /// `None` for the card's own dice.
    pub special: Option<Power>,
    /// Its first attack in a turn. This holds the powers that act on the turn as a whole.
    pub first: Rc<Strike>,
    /// Holds the defender's saves against wounds that had no attack roll.
    pub unblockable: Rc<Strike>,
    /// Empty if the attack cannot be made on this defender.
    pub shots: Vec<Shot>,
    /// With the spaces that its powers add.
    pub range: u32,
    /// The figures that share each roll.
    pub area: u32,
    /// The figures in reach of a power that touches them all.
    pub in_reach: u32,
    /// The highest number of `targets` that would make a difference.
    pub most_targets: u32,
    pub is_spread: bool,
    /// The figures that join in one attack.
    pub together: u32,
    pub is_once_a_game: bool,
    /// The card takes this option only when it has no other.
    pub is_last_resort: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub dice: Dice,
    pub strike: Rc<Strike>,
    pub needs: Need,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Dice {
    Fixed(u32),
    Chosen(RangeInclusive<u32>),
    Pool {
        dice: u32,
        most: u32,
    },
    Skulls(u32),
    /// The power's own d20 table.
    Table,
    Slays(u32),
    /// No attack, in a turn whose other powers still act.
    Idle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Nothing,
    WoundsBelow(u32),
    /// The figure takes a wound, which must not be its last.
    AWoundToSpare,
    LastAttackWounded,
    Sweeping,
}

/// All that an option is made from.
#[derive(Clone, Copy)]
struct Setting<'a> {
    assault: &'a Assault,
    defender: &'a Unit,
    approach: Option<Approach>,
}

impl Volley {
    pub fn new(assault: &Assault, option: AttackOption) -> Self {
        Self { by: assault.by.clone(), times: assault.times, option }
    }

    /// Every kind of attack that it can make.
    pub fn contexts(&self) -> impl Iterator<Item = &AttackContext> {
        let option = &self.option;
        let has_table = option.has_effect(|it| matches!(it, Effect::D20(_)));
        let strikes = option.shots.iter().map(|shot| &shot.strike).chain([&option.first]);
        strikes.chain(has_table.then_some(&option.unblockable)).map(|strike| &strike.context)
    }
}

impl AttackOption {
    /// All that the attacker may choose from, which is at least one. `approach` is `None` outside
    /// a matchup.
    pub fn all(assault: &Assault, defender: &Unit, approach: Option<Approach>) -> Vec<Self> {
        let setting = Setting { assault, defender, approach };
        let asked = setting.attacks_asked_for();
        let mut options: Vec<_> = asked.iter().map(|power| setting.option(Some(*power))).collect();
        if asked.is_empty() {
            options.push(setting.option(None));
            options.extend(setting.attacks_on_offer().map(|power| setting.option(Some(power))));
        } else if approach.is_some() {
            options.push(setting.last_resort());
        }
        options
    }

    /// A turn of a matchup in which no attack reaches.
    pub fn idle(assault: &Assault, defender: &Unit, approach: Approach) -> Self {
        let option = Setting { assault, defender, approach: Some(approach) }.last_resort();
        let shot = Shot { dice: Dice::Idle, strike: option.first.clone(), needs: Need::Nothing };
        Self { shots: vec![shot], area: 1, is_spread: false, ..option }
    }

    pub fn is_idle(&self) -> bool {
        self.shots.first().is_some_and(|shot| shot.dice == Dice::Idle)
    }

    /// Whether it can be made on this defender, from where it is.
    pub fn reaches(&self) -> bool {
        !self.shots.is_empty() && self.is_in_range() && !self.first.has(Effect::Save(Save::Immune))
    }

    pub fn is_in_range(&self) -> bool {
        let AttackContext { reach, typed_distance, .. } = self.first.context;
        reach == Reach::Adjacent || typed_distance.unwrap_or(2) <= self.range
    }

    /// Whether every roll of the two is the same, and follows the same rules.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.special, self.is_last_resort) == (other.special, other.is_last_resort)
            && self.shots == other.shots
            && (&self.first, &self.unblockable) == (&other.first, &other.unblockable)
    }

    /// The chance that the card takes another whole turn after this one.
    pub fn chance_of_another_turn(&self) -> f64 {
        let each = self.acting().iter().filter_map(|acting| match acting.effect {
            Effect::Again(Again::Turn(roll)) => Some(1.0 - acting.chance_to_repeat(roll)),
            _ => None,
        });
        1.0 - each.product::<f64>()
    }

    pub fn acting(&self) -> &[Acting] {
        &self.first.acting
    }

    pub fn has_effect(&self, test: impl Fn(Effect) -> bool) -> bool {
        self.first.acting.iter().any(|it| test(it.effect))
    }

    /// Whether it has one target, and its powers do the same in every attack.
    pub fn is_steady(&self) -> bool {
        self.area == 1 && self.acting().iter().all(Acting::is_steady)
    }

    pub fn is_in_matchup(&self) -> bool {
        self.first.context.approach.is_some()
    }

    /// The highest value of `counter` that any of its powers can tell from a higher one.
    pub fn counts(&self, counter: Counter) -> Option<u32> {
        let limit = |amount| match amount {
            Amount::Per(own, most) if own == counter => Some(most.unwrap_or(u32::MAX)),
            Amount::From(own, least) if own == counter => Some(least),
            _ => None,
        };
        self.acting().iter().filter_map(|it| limit(it.effect.dice()?)).max()
    }

    /// For an option that has no shots.
    pub fn why_unusable(&self) -> String {
        let unmet = self.special.and_then(|power| {
            let attack = &power.rule.clauses[0];
            Some(why_not(attack, power.unmet(attack, Side::Attacker, &self.first.context)?))
        });
        let lacks = if self.together > 1 { "it has too few figures" } else { "it makes no attack" };
        unmet.unwrap_or_else(|| lacks.to_owned())
    }

    pub fn name(&self) -> &'static str {
        self.special.map_or("its normal attack", |power| power.rule.short_name())
    }
}

impl Setting<'_> {
    fn attacks(&self) -> impl Iterator<Item = (Power, Special)> {
        self.assault.by.powers.iter().filter_map(|power| Some((*power, power.rule.attack()?)))
    }

    /// The normal attack, even of a card that is held to another.
    fn last_resort(self) -> AttackOption {
        let assault = &Assault { class: None, ..self.assault.clone() };
        AttackOption { is_last_resort: true, ..Setting { assault, ..self }.option(None) }
    }

    fn attacks_asked_for(&self) -> Vec<Power> {
        let Assault { class, source, is_card, typed_dice, .. } = *self.assault;
        let wants_special = class == Some(Class::Special);
        if matches!(source, Source::Swipe | Source::D20(_)) || (class.is_some() && !wants_special) {
            return Vec::new();
        }
        let has_dice = typed_dice.is_some() && !wants_special;
        let follows_dice = |special: &Special| special.as_well_below.is_some() && has_dice;
        let typed = self.attacks().filter(|(power, it)| power.is_typed && !follows_dice(it));
        let typed: Vec<_> = typed.map(|(power, _)| power).collect();
        let own = self.attacks().map(|(power, _)| power).filter(|it| it.rule.is_special_attack());
        if typed.is_empty() && wants_special && is_card { own.collect() } else { typed }
    }

    /// A card may use any attack that needs nothing of the board and has no price. Only a matchup
    /// follows its moves, and what it can do just once.
    fn attacks_on_offer(&self) -> impl Iterator<Item = Power> {
        let Assault { class, source, is_card, typed_dice, shots, .. } = *self.assault;
        let is_typed = class.is_some() || source != Source::Dice || typed_dice.or(shots).is_some();
        let offered = self.attacks().filter(move |(Power { rule, .. }, special)| {
            let is_followed = match self.approach {
                Some(_) => rule.board.is_none() || rule.clauses[0].motion.is_some(),
                None => rule.board.is_none() && !special.is_once_a_game,
            };
            is_card && !is_typed && is_followed && !rule.is_costly()
        });
        offered.map(|(power, _)| power)
    }

    fn context(&self, power: Option<Power>) -> AttackContext {
        let Assault { by, source, class, reach, distance, .. } = self.assault;
        let range = power.and_then(|power| power.rule.attack()).map_or(by.range, |it| it.range);
        let class = match (source, power) {
            (Source::Swipe, _) => Class::Swipe,
            (_, Some(power)) if power.rule.is_special_attack() => Class::Special,
            (Source::D20(_), _) | (_, Some(_)) => Class::Unblockable,
            (_, None) => class.unwrap_or(Class::Normal),
        };
        let has_range = range > 1 && class != Class::Swipe;
        AttackContext {
            class,
            reach: reach.unwrap_or(if has_range { Reach::Ranged } else { Reach::Adjacent }),
            special: power.map(|power| power.rule.name),
            range,
            typed_distance: distance.or(self.approach.map(|_| range.max(2))),
            traits: Sides { attacker: by.traits, defender: self.defender.traits },
            approach: self.approach,
            is_first_attack: true,
            is_rolled: matches!(source, Source::Skulls(_)),
        }
    }

    fn strike(&self, context: AttackContext) -> Rc<Strike> {
        Rc::new(Strike::new(Sides { attacker: &self.assault.by, defender: self.defender }, context))
    }

    fn option(&self, power: Option<Power>) -> AttackOption {
        let Assault { targets, is_card, ref by, .. } = *self.assault;
        let (context, special) = (self.context(power), power.and_then(|it| it.rule.attack()));
        let first = self.strike(context);
        let mut later = self.strike(AttackContext { is_first_attack: false, ..context });
        if later.acting == first.acting {
            later = first.clone();
        }
        let unblockable = AttackContext { class: Class::Unblockable, special: None, ..context };
        let (mut range, mut most_targets) = (context.range.max(1), 1);
        for acting in &first.acting {
            match acting.effect {
                Effect::Range(more) => range += more,
                Effect::D20(Table { victims: Victims::AllInReach, .. }) => most_targets = u32::MAX,
                _ => {}
            }
        }
        let mut option = AttackOption {
            range,
            special: power,
            unblockable: self.strike(unblockable),
            shots: Vec::new(),
            area: 1,
            in_reach: targets.unwrap_or(1),
            most_targets,
            is_spread: first.has(Effect::Again(Again::DifferentFigures)),
            together: special.filter(|_| is_card).map_or(1, |special| special.figures),
            is_once_a_game: special.is_some_and(|it| it.is_once_a_game) && self.approach.is_some(),
            is_last_resort: false,
            first,
        };
        let is_unusable = special.is_some_and(|special| !option.first.has(Effect::Attack(special)));
        if is_unusable || by.squad < option.together {
            return option;
        }
        let shot = |dice| Shot { dice, strike: later.clone(), needs: Need::Nothing };
        option.shots = self.dice(power).into_iter().map(shot).collect();
        if option.is_spread && option.shots.len() > 1 {
            option.most_targets = option.most_targets.max(option.shots.len() as u32);
            option.shots.truncate(targets.map_or(usize::MAX, |targets| targets as usize));
        }
        self.add_shots(&mut option);
        let is_plain = !is_card && power.is_none() && option.most_targets == 1;
        let most = special.map_or(if is_plain { u32::MAX } else { 1 }, |special| special.area);
        if most > 1 && !option.is_spread {
            (option.area, option.most_targets) =
                (option.in_reach.min(most), option.most_targets.max(most));
        }
        option
    }

    /// The dice of each shot, before any power adds more shots.
    fn dice(&self, power: Option<Power>) -> Vec<Dice> {
        let Assault { source, typed_dice, shots, ref by, .. } = *self.assault;
        let special = power.and_then(|power| Some((power.rule.attack()?.shots, power.number)));
        let fixed = |dice: u32| Dice::Fixed(typed_dice.unwrap_or(dice));
        let own = match (source, special) {
            (Source::Swipe, _) => vec![Dice::Fixed(1)],
            (Source::D20(roll), _) => vec![Dice::Slays(roll)],
            (_, Some((Shots::D20(rolls), _))) => vec![Dice::Table; rolls as usize],
            (Source::Skulls(skulls), _) => vec![Dice::Skulls(skulls)],
            (_, None) => vec![Dice::Fixed(by.attack)],
            (_, Some((Shots::Dice(dice), _))) => dice.iter().copied().map(fixed).collect(),
            (_, Some((Shots::Counted(dice), count))) => vec![fixed(dice); count as usize],
            (_, Some((Shots::Chosen(least, most), _))) => {
                vec![typed_dice.map_or(Dice::Chosen(least..=most), Dice::Fixed)]
            }
            (_, Some((Shots::Pool { dice, most }, _))) => match typed_dice {
                Some(dice) if dice <= most || shots.is_some() => vec![Dice::Fixed(dice)],
                typed => vec![Dice::Pool { dice: typed.unwrap_or(dice), most }],
            },
        };
        match (shots, own.first()) {
            (Some(shots), Some(first)) => vec![first.clone(); shots as usize],
            _ => own,
        }
    }

    fn add_shots(&self, option: &mut AttackOption) {
        let Some(usual) = option.shots.last().cloned() else { return };
        let (context, first) = (usual.strike.context, option.first.clone());
        let like = |needs| Shot { needs, ..usual.clone() };
        for acting in &first.acting {
            let Effect::Again(again) = acting.effect else { continue };
            match (again, &usual.dice) {
                (Again::Attack(more), Dice::Fixed(dice)) => {
                    let dice = Dice::Fixed(dice.saturating_add_signed(more));
                    option.shots.push(Shot { dice, ..usual.clone() });
                }
                (Again::ForAWound, _) => option.shots.push(like(Need::AWoundToSpare)),
                (Again::Heads(heads), _) => {
                    option.shots.extend((1..heads).rev().map(|it| like(Need::WoundsBelow(it))));
                }
                (Again::Rush(dice), _) => option.shots.push(Shot {
                    dice: Dice::Fixed(dice),
                    strike: self.strike(AttackContext { reach: Reach::Adjacent, ..context }),
                    needs: Need::LastAttackWounded,
                }),
                (Again::Sweep | Again::Fortune([(_, Luck::Sweep)]), _) => {
                    let is_counted = matches!(acting.power.rule.number, Number::Count { .. });
                    let counted = Some(acting.count()).filter(|count| is_counted && *count > 0);
                    let more = counted.unwrap_or(option.in_reach) as usize - 1;
                    let needs = if again == Again::Sweep { Need::Nothing } else { Need::Sweeping };
                    option.shots.extend(std::iter::repeat_n(like(needs), more));
                    option.most_targets = counted.map_or(u32::MAX, |_| option.most_targets);
                    option.is_spread |= more > 0;
                }
                _ => {}
            }
        }
        if context.class != Class::Normal || context.is_rolled || self.assault.class.is_some() {
            return;
        }
        for (power, special) in self.attacks() {
            let context = AttackContext { reach: context.reach, ..self.context(Some(power)) };
            if let (Some(below), Shots::Dice(&[dice])) = (special.as_well_below, special.shots)
                && context.typed_distance.is_none_or(|spaces| spaces <= special.range)
            {
                let strike = self.strike(AttackContext { is_first_attack: false, ..context });
                let needs = Need::WoundsBelow(below);
                option.shots.push(Shot { dice: Dice::Fixed(dice), strike, needs });
            }
        }
    }
}
