//! A model as it was typed: its stats, its wargear and rules, and what it is doing.

use super::{
    Damage, Edition, Effect, Effects, MOST_DICE, Need, Rerolls, Role, Roll, Rule, Sides, Stat,
    Wounding,
};

/// One thing typed about a model. They sort in the order that they are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Stat(Stat, u8),
    WoundsOn(Need),
    Modifier(Roll, i8),
    InTheWay {
        least: u8,
        tests: u8,
    },
    /// Wargear or a rule that no roll depends on, such as `terror`.
    Other(&'static str),
    Rule(Rule),
    /// `[hatred]`: it has the rule, but is not using it.
    Carried(Rule),
    Rolled(Faces),
    /// A stat of what it rides.
    Mount(Stat, u8),
}

/// Duel dice that are already down. Unused places hold 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faces([u8; MOST_DICE as usize]);

/// A model's items, sorted, with no two that overlap.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Profile(Vec<Item>);

/// The points that a model can lose or spend.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points {
    pub wounds: u8,
    pub fate: u8,
    pub might: u8,
}

/// The points that each model of a fight has left. The dead have none.
pub type FightState = Sides<Vec<Points>>;

impl Faces {
    /// `None` if there are more than a side can roll.
    pub fn new(faces: &[u8]) -> Option<Self> {
        let mut all = [0; MOST_DICE as usize];
        all.get_mut(..faces.len())?.copy_from_slice(faces);
        Some(Self(all))
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.0[..self.0.partition_point(|face| *face > 0)]
    }
}

impl Item {
    /// The first rule that has this effect, in use.
    pub fn of(effect: Effect) -> Self {
        Self::Rule(Rule::with(effect))
    }

    /// Whether it is a rule with this effect, in use or only carried.
    pub fn has(self, effect: Effect) -> bool {
        self.rule().is_some_and(|rule| rule.has(effect))
    }

    /// In either form, for Courage.
    pub fn is_stat(self, stat: Stat) -> bool {
        matches!(self, Self::Stat(own, _) if own.is_same_as(stat))
    }

    pub fn serves(self, role: Role) -> bool {
        use Role::*;
        let roles: &[Role] = match self {
            Self::Stat(stat, _) => return role.reads(stat),
            Self::Rule(rule) | Self::Carried(rule) => return rule.serves(role),
            Self::WoundsOn(_) | Self::Modifier(Roll::Wound, _) => &[Fighter, Shooter],
            Self::Modifier(Roll::Duel, _)
            | Self::Mount(Stat::Fight | Stat::Strength | Stat::Attacks, _) => &[Fighter],
            Self::Rolled(_) => &[Fighter, Caster],
            Self::Modifier(Roll::Hit, _) | Self::InTheWay { .. } => &[Shooter, Target],
            Self::Modifier(Roll::Courage, _) => &[Tested],
            Self::Other(_) | Self::Mount(..) => &[],
        };
        role == Saved || roles.contains(&role)
    }

    /// Whether both give a value to the same thing.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Stat(one, _), Self::Stat(other, _)) => one.is_same_as(other),
            (Self::Mount(one, _), Self::Mount(other, _)) => one == other,
            (Self::Modifier(one, _), Self::Modifier(other, _)) => one == other,
            (Self::InTheWay { least, .. }, Self::InTheWay { least: other, .. }) => least == other,
            (Self::WoundsOn(_), Self::WoundsOn(_)) | (Self::Rolled(_), Self::Rolled(_)) => true,
            _ => false,
        }
    }

    /// The rule, whether it is in use or only carried.
    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::Rule(rule) | Self::Carried(rule) => Some(rule),
            _ => None,
        }
    }
}

impl Profile {
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item> {
        self.0.iter().copied()
    }

    pub fn stat(&self, wanted: Stat) -> Option<u8> {
        self.items().find_map(|item| match item {
            Item::Stat(stat, value) if stat == wanted => Some(value),
            _ => None,
        })
    }

    /// The better of its own and its mount's.
    pub fn in_a_fight(&self, wanted: Stat) -> Option<u8> {
        let of_mount = self.items().find_map(|item| match item {
            Item::Mount(stat, value) if stat == wanted => Some(value),
            _ => None,
        });
        self.stat(wanted).or(wanted.row().default).max(of_mount)
    }

    /// For a stat that has a default.
    pub fn value(&self, stat: Stat) -> u8 {
        self.stat(stat).or(stat.row().default).unwrap_or(0)
    }

    pub fn has_stat(&self, stat: Stat) -> bool {
        self.items().any(|item| item.is_stat(stat))
    }

    pub fn points(&self) -> Points {
        let [wounds, fate, might] =
            [Stat::Wounds, Stat::Fate, Stat::Might].map(|it| self.value(it));
        Points { wounds, fate, might }
    }

    pub fn rolled(&self) -> Option<Faces> {
        self.items().find_map(|item| if let Item::Rolled(it) = item { Some(it) } else { None })
    }

    /// The roll to wound that takes the place of the chart's.
    pub fn typed_roll(&self) -> Option<Need> {
        self.items().find_map(|item| if let Item::WoundsOn(it) = item { Some(it) } else { None })
    }

    /// The rules in use, without those that are only carried.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.items().filter_map(|item| item.rule().filter(|rule| item == Item::Rule(*rule)))
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.rules().any(|rule| rule.has(effect))
    }

    pub fn carries(&self, effect: Effect) -> bool {
        self.items().any(|item| matches!(item, Item::Carried(rule) if rule.has(effect)))
    }

    pub fn is_support(&self) -> bool {
        self.rules().any(Rule::supports)
    }

    pub fn is_mounted(&self) -> bool {
        self.has(Effect::Mounted)
    }

    pub fn has_pike(&self) -> bool {
        self.has(Effect::Pike) || self.carries(Effect::Pike)
    }

    /// Whether a printed Defence would have a point for its shield. One with a hand-and-a-half weapon
    /// does, and loses it only in a fight with two hands.
    pub fn shield_counts(&self) -> bool {
        let has = |effect| self.has(effect);
        let needs_both_hands = [
            has(Effect::Bow) && !(has(Effect::ShieldWithBow) && self.is_mounted()),
            self.has_pike() && !has(Effect::ShieldWithPike),
            has(Effect::TwoHanded) && !has(Effect::HandAndAHalf),
        ];
        has(Effect::Shield) && !needs_both_hands.contains(&true)
    }

    pub fn effects(&self, role: Role, edition: Edition) -> Effects {
        let mut effects = Vec::new();
        for item in self.items().filter(|item| item.serves(role)) {
            match item {
                Item::Rule(rule) if rule.is_in(edition) => effects.extend(&rule.row().effects),
                Item::Modifier(roll, by) => effects.push(Effect::Modifies(roll, by)),
                _ => {}
            }
        }
        Effects(effects)
    }

    pub fn wounding(&self, effects: &Effects) -> Wounding {
        let modifier = effects.modifier(Roll::Wound);
        let (mut rerolls, mut damage) = (Rerolls::None, Damage::ONE);
        for effect in effects.iter() {
            match effect {
                Effect::RerollsWounds(these) => rerolls = rerolls.max(these),
                Effect::Deals(this) => damage = this,
                _ => {}
            }
        }
        Wounding { typed: self.typed_roll(), modifier, rerolls, damage }
    }

    pub fn defence(&self, effects: &Effects) -> Option<u8> {
        let drops_shield = effects.has(Effect::TwoHanded) && self.shield_counts();
        Some(self.stat(Stat::Defence)? + effects.raise(Stat::Defence) - u8::from(drops_shield))
    }

    pub fn contains(&self, item: Item) -> bool {
        self.0.contains(&item)
    }

    /// The item replaces any that it overlaps. A rule in use is not also carried.
    pub fn set(&mut self, item: Item) {
        match item {
            Item::Carried(rule) if self.contains(Item::Rule(rule)) => return,
            Item::Rule(rule) => _ = self.remove(Item::Carried(rule)),
            _ => {}
        }
        self.retain(|old| old != item && !old.overlaps(item));
        self.0.insert(self.0.partition_point(|old| *old < item), item);
    }

    /// Says whether it was there.
    pub fn remove(&mut self, item: Item) -> bool {
        self.0.extract_if(.., |old| *old == item).count() > 0
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(Item) -> bool) {
        self.0.retain(|item| keeps(*item));
    }
}
