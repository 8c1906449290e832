//! One turn of Heroscape, played as at the table. It knows its powers by name, and shares no code
//! or data with the solver.

use std::collections::BTreeMap;
use std::fmt;

use super::rolls::{Rolls, every_way};

pub const ACID_BREATH: &str = "Poisonous Acid Breath";

#[derive(Debug, Clone)]
pub struct Card {
    pub squad: usize,
    pub copies: usize,
    pub life: i32,
    pub attack: i32,
    pub defense: i32,
    pub pace: i32,
    pub range: i32,
    /// Its powers, its traits and what the board gives it.
    pub words: Vec<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitState {
    /// The life that each figure has left, the least first.
    pub lives: Vec<i32>,
    kills: i32,
    soaked: usize,
}

/// The attacker, and then the defender.
pub type Position = [UnitState; 2];

#[derive(Debug, Clone, Copy, Default)]
pub struct Order {
    pub special: Option<&'static str>,
    pub is_ranged: bool,
    /// The attacker can be hurt and healed.
    pub is_matchup: bool,
    pub has_moved: bool,
    pub began_apart: bool,
    /// It makes no attack.
    pub is_idle: bool,
}

struct Turn<'a> {
    own: &'a Card,
    foe: &'a Card,
    order: Order,
    attackers: UnitState,
    defenders: UnitState,
    rolls: &'a mut dyn Rolls,
    fury: i32,
    has_struck_target: bool,
    has_fallen: bool,
    has_escaped: bool,
}

impl Card {
    pub fn new(squad: usize, life: i32, attack: i32, defense: i32, words: &[&'static str]) -> Self {
        Self { squad, copies: 1, life, attack, defense, pace: 5, range: 1, words: words.to_vec() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn worth(&self, word: &str, amount: i32) -> i32 {
        if self.has(word) { amount } else { 0 }
    }

    pub fn unit_state(&self) -> UnitState {
        UnitState { lives: vec![self.life; self.squad * self.copies], kills: 0, soaked: 0 }
    }

    fn losses(&self, unit_state: &UnitState) -> i32 {
        (self.squad * self.copies - unit_state.lives.len()) as i32
    }
}

/// A word in lower case is typed after the name, and any other is printed on the card.
impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { squad, copies, life, attack, defense, words, .. } = self;
        let (typed, printed): (Vec<_>, Vec<_>) =
            words.iter().copied().partition(|word| word.starts_with(char::is_lowercase));
        let (typed, printed) = (typed.join(" "), printed.join(", "));
        let stats = format!("{squad}x D{defense} L{life} attack {attack} {typed} [{printed}]");
        write!(formatter, "{{Ours = {stats}}} {copies} cards")
    }
}

impl UnitState {
    pub fn life(&self) -> i32 {
        self.lives.iter().sum()
    }
}

/// Also says whether the card has earned another turn.
pub fn play(
    [own, foe]: [&Card; 2],
    [attackers, defenders]: Position,
    order: Order,
    rolls: &mut dyn Rolls,
) -> (Position, bool) {
    let mut turn = Turn {
        own,
        foe,
        order,
        attackers,
        defenders,
        rolls,
        fury: 0,
        has_struck_target: false,
        has_fallen: false,
        has_escaped: false,
    };
    let goes_again = turn.play();
    ([turn.attackers, turn.defenders], goes_again)
}

/// Where a turn can end, with all the further turns that it earns.
pub fn outcomes(cards: [&Card; 2], start: &Position, order: Order) -> BTreeMap<Position, f64> {
    let (mut going, mut ended) = (BTreeMap::from([(start.clone(), 1.0)]), BTreeMap::new());
    let mut known = BTreeMap::new();
    while going.values().sum::<f64>() > 1e-14 {
        for (position, before) in std::mem::take(&mut going) {
            let results = known
                .entry(position.clone())
                .or_insert_with(|| every_way(|rolls| play(cards, position.clone(), order, rolls)));
            for ((after, goes_again), chance) in &*results {
                let heap = if *goes_again { &mut going } else { &mut ended };
                *heap.entry(after.clone()).or_default() += before * chance;
            }
        }
    }
    ended
}

impl Turn<'_> {
    fn play(&mut self) -> bool {
        let (own, mustered) = (self.own, self.attackers.lives.clone());
        if own.has("Dragon Healing") && self.rolls.d20(15) {
            self.heal();
        }
        if own.has("Unleashed Fury") {
            self.fury = [0, 1, 2, 3, 4, 8][self.rolls.pick(&[1, 5, 5, 4, 4, 1])];
            if self.fury == 0 {
                self.attackers.lives.remove(0);
            }
        }
        for _ in 0..if self.order.is_idle { 0 } else { own.squad.min(self.attackers.lives.len()) } {
            self.has_fallen = false;
            self.before_attacking();
            self.attack();
            self.defenders.lives.sort_unstable();
        }
        if !self.order.is_matchup {
            self.attackers.lives = mustered;
        }
        let both_stand = self.attackers.life() > 0 && self.defenders.life() > 0;
        if both_stand && own.has("Regenerate") {
            self.heal();
        }
        both_stand && own.has("Frenzy") && self.rolls.d20(16)
    }

    fn can_attack(&self, target: usize) -> bool {
        target < self.defenders.lives.len() && !self.has_fallen && !self.has_escaped
    }

    fn before_attacking(&mut self) {
        let (own, is_huge) = (self.own, self.foe.has("huge"));
        if self.order.is_ranged {
            return;
        }
        if own.has("Chomp") && !is_huge && self.can_attack(0) {
            let is_eaten = self.foe.squad > 1 || self.rolls.d20(16);
            self.wound(0, if is_eaten { self.foe.life } else { 0 });
        }
        if own.has("Chilling Touch") && self.can_attack(0) {
            let wounds = [0, 1, 2, 3, 6][self.rolls.pick(&[12, 3, 2, 2, 1])];
            self.wound_unless_armored(0, wounds);
        }
        let may_throw = own.has("Throw 14") && !is_huge && self.can_attack(0);
        if may_throw && self.rolls.d20(14) && self.rolls.d20(11) {
            self.wound_unless_armored(0, 2);
        }
    }

    fn attack(&mut self) {
        let wounds = self.own.life - self.attackers.lives.first().unwrap_or(&0);
        match self.order.special {
            None => {
                let more = self.own.worth("Double Attack", 1)
                    + self.own.worth("Hydra Heads", (3 - wounds).max(0));
                (0..=more).for_each(|_| _ = self.strike(0, self.own.attack, None));
            }
            Some("Wrist Rocket") => (0..2).for_each(|_| _ = self.strike(0, 4, None)),
            Some("Rapid Fire") => while self.strike(0, 3, None) {},
            Some("Ice Shard Breath") => self.each_of(3, |turn, it| _ = turn.strike(it, 4, None)),
            Some("Wild Swing") => {
                let skulls = Some(self.rolls.count(4, 3));
                self.each_of(2, |turn, target| _ = turn.strike(target, 4, skulls));
            }
            Some(ACID_BREATH) => self.each_of(3, |turn, target| {
                let needs = if turn.foe.squad > 1 { 8 } else { 17 };
                if !turn.foe.has("huge") && turn.rolls.d20(needs) {
                    turn.wound(target, turn.foe.life);
                }
            }),
            Some(other) => panic!("the referee does not know {other}"),
        }
    }

    /// So many different figures, the most wounded first.
    fn each_of(&mut self, figures: usize, attack: impl Fn(&mut Self, usize)) {
        let before = self.defenders.lives.len();
        for place in 0..figures.min(before) {
            attack(self, place - (before - self.defenders.lives.len()));
        }
    }

    fn attack_dice(&self, target: usize) -> i32 {
        let (own, foe) = (self.own, self.foe);
        own.worth("height", 1)
            + own.worth("attack aura", 1)
            + own.worth("Sword of Reckoning 4", 4 * i32::from(!self.order.is_ranged))
            + own.worth("Wait Then Fire", (!self.order.has_moved).into())
            + own.worth("Bayonet Attack 1", (self.order.has_moved && !self.order.is_ranged).into())
            + own.worth("First Assault 2", 2 * i32::from(self.order.began_apart))
            + own.worth("Giant Killer", foe.worth("huge", 2))
            + own.worth("Wounded Smash", own.life - self.attackers.lives[0])
            + own.worth("Blood Frenzy", (foe.life - self.defenders.lives[target]).min(3))
            + own.worth("Zettian Targeting", self.has_struck_target.into())
            + own.worth("Bloodlust", self.attackers.kills)
            + own.worth("Brothers in Blood", own.losses(&self.attackers))
            + self.fury
    }

    fn defense_dice(&self, skulls: i32) -> i32 {
        let (own, foe, is_adjacent) = (self.own, self.foe, !self.order.is_ranged);
        foe.defense
            + foe.worth("height", 1)
            + foe.worth("defensive aura", 2)
            + foe.worth("Evasive 2", if is_adjacent { 0 } else { 2 })
            + foe.worth("Melee Defense 1", (is_adjacent && self.order.special.is_none()).into())
            + foe.worth("Brothers in Blood", foe.losses(&self.defenders))
            - own.worth("Soul Weapons", 2)
            - own.worth("Hypnosis", if is_adjacent { skulls } else { 0 })
    }

    /// Says whether it wounded. `shared` is a roll of skulls that serves several targets.
    fn strike(&mut self, target: usize, dice: i32, shared: Option<i32>) -> bool {
        let (own, foe, is_normal) = (self.own, self.foe, self.order.special.is_none());
        let (is_ranged, is_medium) = (self.order.is_ranged, !foe.has("huge"));
        if !self.can_attack(target) || (foe.has("Thorian Speed") && is_ranged && is_normal) {
            return false;
        }
        let dice = dice + if is_normal { self.attack_dice(target) } else { 0 };
        let faces = 3 + own.worth("orc battle cry", 1) as u64;
        let mut rolled = shared.unwrap_or_else(|| self.rolls.count(dice, faces));
        if own.has("Chain Axe") && rolled < dice {
            rolled += self.rolls.count(1, faces);
        }
        let skulls = rolled + own.worth("Deadly Shot", rolled) + own.worth("Shocking Grasp", 1);
        let is_perfect = rolled == dice && is_medium;
        let slays = is_perfect && own.has("Lethal Sting");
        let (wounds, back) = match is_perfect && (slays || own.has("Maul")) {
            true => (skulls, 0),
            false => self.defend(skulls),
        };
        let vanishes = skulls > 0 && foe.has("Vanish 9") && self.rolls.d20(9);
        let hides = wounds > 0 && is_ranged && foe.has("Stealthy 13") && self.rolls.d20(13);
        self.has_escaped |= vanishes && !is_ranged && self.defenders.lives.len() == 1;

        let (figures, life) = (self.defenders.lives.len(), self.defenders.life());
        self.has_struck_target = true;
        if slays && !vanishes && !hides {
            self.wound(target, foe.life);
        } else if wounds > 0 && !vanishes && !hides {
            self.land(target, wounds);
        }
        self.hurt_attacker(back);
        let has_died = self.defenders.lives.len() < figures;
        if has_died && foe.has("Dying Swipe") && is_normal && !is_ranged {
            let wounds = self.rolls.count(3, 3);
            self.hurt_attacker(wounds);
        }
        self.defenders.life() < life
    }

    /// The wounds to the defender, and those to the attacker.
    fn defend(&mut self, skulls: i32) -> (i32, i32) {
        let (own, foe, is_normal) = (self.own, self.foe, self.order.special.is_none());
        let (is_ranged, is_medium) = (self.order.is_ranged, !foe.has("huge"));
        if own.has("Whip 12") && is_medium && !is_ranged && self.rolls.d20(12) {
            return (skulls, 0);
        }
        let is_netted = own.has("Net Trip 14") && is_medium && self.rolls.d20(14);
        let dice = self.defense_dice(skulls).min(if is_netted { 1 } else { i32::MAX });
        let rolled = self.rolls.count(dice, 2);
        let shields =
            rolled + foe.worth("Shields of Valor", rolled) + foe.worth("Tough", is_normal.into());
        let spare = (shields - skulls).max(0);
        let back = own.worth("Lumbering Bully", spare)
            + foe.worth("Counter Strike", if is_normal && !is_ranged { spare } else { 0 });
        match skulls - shields {
            0 if own.has("Headbutt") => (1, 1),
            _ if rolled > 0 && is_ranged && foe.has("Stealth Dodge") => (0, back),
            1.. if rolled > 0 && foe.has("One Shield Defense") => (1, back),
            wounds => (wounds.max(0), back),
        }
    }

    fn land(&mut self, target: usize, mut wounds: i32) {
        let (own, foe) = (self.own, self.foe);
        if foe.has("Stealth Armor 15") && self.rolls.d20(15) {
            return;
        }
        let may_soak = foe.has("Exoskeleton") && self.order.special.is_none();
        if may_soak && self.defenders.soaked < foe.squad * foe.copies {
            self.defenders.soaked += 1;
            return;
        }
        wounds += own.worth("Twist the Blade", 1);
        if own.has("Mortal Blow") {
            wounds += self.rolls.count(wounds, 3);
        }
        if own.has("Coil Crush") && wounds >= 2 && !foe.has("huge") && self.rolls.d20(15) {
            wounds = foe.life;
        }
        self.wound(target, wounds);
    }

    fn wound_unless_armored(&mut self, target: usize, wounds: i32) {
        if !(self.foe.has("Stealth Armor 15") && self.rolls.d20(15)) {
            self.wound(target, wounds);
        }
    }

    fn wound(&mut self, target: usize, wounds: i32) {
        self.defenders.lives[target] -= wounds;
        if self.defenders.lives[target] <= 0 {
            self.defenders.lives.remove(target);
            self.has_struck_target = false;
            self.attackers.kills = self.own.worth("Bloodlust", (self.attackers.kills + 1).min(3));
            if self.own.has("Life Drain") {
                self.heal();
            }
        }
    }

    fn hurt_attacker(&mut self, wounds: i32) {
        if self.order.is_matchup && !self.has_fallen {
            self.attackers.lives[0] -= wounds;
            self.has_fallen = self.attackers.lives[0] <= 0;
            self.attackers.lives.retain(|life| *life > 0);
        }
    }

    fn heal(&mut self) {
        if self.order.is_matchup {
            self.attackers.lives[0] = (self.attackers.lives[0] + 1).min(self.own.life);
        }
    }
}
