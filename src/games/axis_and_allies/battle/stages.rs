//! The battles that a landing or a counter-attack is made of, each as a question of its own.

use super::question::Question;
use crate::games::axis_and_allies::rules::{Army, Domain, Losses, Stack, Theatre, Unit, Wave};
use crate::games::sides::{Side, Sides};

const UNITS_A_TRANSPORT: u16 = 2;

/// What a sea battle leaves of the fleet that carries the troops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convoy {
    Sunk,
    Afloat { transports: u16, clears: bool },
}

/// What becomes of the units that came by sea. The rest of them stay aboard.
#[derive(Debug, Clone, Copy, Default)]
pub struct Troops {
    pub ashore: Stack,
    pub lost: Stack,
}

impl Question {
    /// Each choice of the defender's planes to send to sea, fewest first.
    pub fn scrambles(&self) -> Vec<Stack> {
        let mut choices = vec![Stack::default()];
        for (plane, most) in self.armies.defender.scramble.iter() {
            let with = |others: Stack| {
                (0..=most).map(move |count| others + Stack::from_iter([(plane, count)]))
            };
            choices = choices.into_iter().flat_map(with).collect();
        }
        choices.sort_by_key(|choice| (choice.total(), self.rules().cost(choice)));
        choices
    }

    /// The sea battle before a landing. It is fought to the end.
    pub fn at_sea(&self, scrambled: Stack) -> Self {
        let army = |side: Side| {
            let Army { fleet, technologies, is_stranded, .. } = self.armies[side].clone();
            let scramble = if side == Side::Defender { scrambled } else { Stack::default() };
            let mut fleet = fleet.unwrap_or_default();
            fleet.units = fleet.units + scramble;
            Army { waves: vec![fleet], scramble, technologies, is_stranded, ..Army::default() }
        };
        Self {
            losses: self.losses.clone(),
            submerge: self.submerge,
            typed_aim: self.aim(),
            covers_a_landing: true,
            ..self.plain(Theatre::Sea, Sides::from_fn(army))
        }
    }

    /// Every convoy that the sea battle could leave.
    pub fn convoys(&self) -> Vec<Convoy> {
        let transports = 0..=self.armies.attacker.fleet_units()[Unit::Transport];
        let afloat = transports.rev().flat_map(|transports| {
            [true, false].map(|clears| Convoy::Afloat { transports, clears })
        });
        afloat.chain([Convoy::Sunk]).collect()
    }

    /// If not, the troops are taken to have all the room that they need.
    pub fn counts_transports(&self) -> bool {
        let army = &self.armies.attacker;
        army.fleet_units()[Unit::Transport] > 0 || army.none_of.contains(&Unit::Transport)
    }

    pub fn troops(&self, convoy: Convoy) -> Troops {
        let wave = &self.waves()[0];
        let Convoy::Afloat { transports, clears } = convoy else {
            return Troops { lost: wave.landed, ..Troops::default() };
        };
        let mut to_lose = match self.counts_transports() {
            false => 0,
            true => wave.landed.total().saturating_sub(UNITS_A_TRANSPORT * transports),
        };
        let mut lost = Stack::default();
        for run in self.order(Side::Attacker, wave).runs() {
            let count = to_lose.min(run.count).min(wave.landed[run.unit] - lost[run.unit]);
            lost[run.unit] += count;
            to_lose -= count;
        }
        Troops { ashore: if clears { wave.landed - lost } else { Stack::default() }, lost }
    }

    /// What becomes of the troops if the fleet is unopposed.
    pub fn troops_at_best(&self) -> Troops {
        self.troops(self.convoys()[0])
    }

    /// The land battle, once these troops are `ashore`.
    pub fn on_land(&self, scrambled: Stack, ashore: Stack) -> Self {
        let mut battle = self.clone();
        let Sides { attacker, defender } = &mut battle.armies;
        let (fleet, enemy) = (attacker.fleet.take().unwrap_or_default(), defender.fleet.take());
        let wave = &mut attacker.waves[0];
        let is_free_to_bombard = enemy.is_none() && scrambled.is_empty() && !ashore.is_empty();
        let ships =
            (wave.units + fleet.units).only(|unit| is_free_to_bombard && unit.can_bombard());
        let overland = (wave.units - wave.landed).only(|unit| unit.domain() != Domain::Sea);
        *wave = Wave { landed: ashore, ..Wave::of(overland + ashore + ships) };
        defender.waves[0].units = defender.waves[0].units - scrambled;
        defender.scramble = Stack::default();
        battle
    }

    /// The counter-attack, against a defender that has at most the attacker's land units.
    pub fn counter_attack(&self) -> Option<Self> {
        let mut attacker = self.counter.clone()?;
        attacker.technologies.extend(&self.armies.defender.technologies);
        let occupiers = Wave::of(self.fighting_units(Side::Attacker).of(Domain::Land));
        let defender = Army { waves: vec![occupiers], ..Army::default() };
        Some(self.plain(Theatre::Land, Sides { attacker, defender }))
    }

    /// Another battle with the same edition and dice, and no other option.
    fn plain(&self, theatre: Theatre, armies: Sides<Army>) -> Self {
        Self {
            edition: self.edition,
            low_luck: self.low_luck,
            theatre,
            armies,
            losses: Sides::from_fn(|_| Losses::USUAL),
            keep_land: None,
            rounds: None,
            retreat_at: None,
            retreat: None,
            territory: None,
            typed_aim: None,
            submerge: None,
            counter: None,
            covers_a_landing: false,
        }
    }
}
