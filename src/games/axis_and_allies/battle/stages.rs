//! The battles that a landing or a counter-attack is made of, each as a question of its own.

use super::{Aim, Forces, Question};
use crate::games::axis_and_allies::rules::{
    Army, Domain, Losses, Order, Stack, Theatre, Unit, Wave,
};
use crate::games::sides::{Side, Sides};

const UNITS_A_TRANSPORT: u16 = 2;

/// What a sea battle leaves of the fleet that carries the troops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convoy {
    Sunk,
    /// Its `warships` are cruisers and battleships, which each have room for a marine.
    Afloat {
        transports: u16,
        warships: u16,
        clears: bool,
    },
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
            let with = |others: Stack| (0..=most).map(move |count| others + plane * count);
            choices = choices.into_iter().flat_map(with).collect();
        }
        choices.sort_by_key(|choice| (choice.total(), self.rules().cost(choice)));
        choices
    }

    /// Whether the landing has to fight its way in.
    fn is_opposed_at_sea(&self, scrambled: Stack) -> bool {
        let army = &self.armies.defender;
        let can_be_passed = |unit| {
            self.rules().landings_pass_submarines
                && matches!(unit, Unit::Submarine | Unit::Transport)
        };
        !(army.fleet_units().only(|unit| !can_be_passed(unit)) + scrambled).is_empty()
    }

    /// The sea battle before a landing. It is fought to the end.
    pub fn at_sea(&self, scrambled: Stack) -> Self {
        let army = |side: Side| {
            let mut army = self.armies[side].clone();
            let mut fleet = army.fleet.take().unwrap_or_default();
            if side == Side::Defender {
                fleet.units = if self.is_opposed_at_sea(scrambled) {
                    fleet.units + scrambled
                } else {
                    Stack::default()
                };
                army.scrambled = army.scrambled + scrambled;
            }
            let Army { scrambled, kamikazes, technologies, is_stranded, .. } = army;
            Army {
                waves: vec![fleet],
                scrambled,
                kamikazes,
                technologies,
                is_stranded,
                ..Army::default()
            }
        };
        Self {
            losses: self.losses.clone(),
            submerge: self.submerge,
            spares_carriers: self.spares_carriers,
            typed_aim: self.aim().or(Some(Aim::Take)),
            covers_a_landing: true,
            ..self.plain(Theatre::Sea, Sides::from_fn(army))
        }
    }

    /// Each side's order of loss in each battle: at sea, and then in each wave.
    pub fn orders(&self) -> Sides<Vec<Order>> {
        let at_sea = self.has_fleets().then(|| self.at_sea(self.armies.defender.scramble));
        Sides::from_fn(|side| {
            let waves = at_sea
                .iter()
                .chain([self])
                .flat_map(|it| (0..it.waves().len()).map(move |wave| (it, wave)));
            waves.map(|(battle, wave)| battle.order(side, &battle.wave(side, wave))).collect()
        })
    }

    /// Every convoy that the sea battle could leave.
    pub fn convoys(&self) -> Vec<Convoy> {
        let fleet = self.armies.attacker.fleet_units();
        let mut convoys = Vec::new();
        for transports in (0..=fleet[Unit::Transport]).rev() {
            for warships in (0..=fleet.only(Unit::can_bombard).total()).rev() {
                convoys.extend([true, false].map(|clears| Convoy::Afloat {
                    transports,
                    warships,
                    clears,
                }));
            }
        }
        [convoys, vec![Convoy::Sunk]].concat()
    }

    /// If not, the troops are taken to have all the room that they need.
    pub fn counts_transports(&self) -> bool {
        let (army, landed) = (&self.armies.attacker, self.waves()[0].landed);
        let has_berths = landed.total() <= army.fleet_units().only(Unit::can_bombard).total();
        army.fleet_units()[Unit::Transport] > 0
            || army.none_of.contains(&Unit::Transport)
            || (has_berths && landed[Unit::Marine] == landed.total())
    }

    pub fn troops(&self, convoy: Convoy) -> Troops {
        let wave = &self.waves()[0];
        let Convoy::Afloat { transports, warships, clears } = convoy else {
            return Troops { lost: wave.landed, ..Troops::default() };
        };
        let on_warships = Unit::Marine * warships;
        let cargo = wave.landed - on_warships;
        let mut to_lose = match self.counts_transports() {
            false => 0,
            true => cargo.total().saturating_sub(UNITS_A_TRANSPORT * transports),
        };
        let mut lost = Stack::default();
        let arms = self.arms(Side::Attacker, wave);
        for run in self.cargo_losses.runs(&arms, self.force(Side::Attacker, wave).units) {
            let count = to_lose.min(run.count).min(cargo[run.unit] - lost[run.unit]);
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
        let fleet = attacker.fleet.take().unwrap_or_default();
        let wave = &mut attacker.waves[0];
        let is_free_to_bombard = !self.has_sea_battle(scrambled) && !ashore.is_empty();
        let ships =
            (wave.units + fleet.units).only(|unit| is_free_to_bombard && unit.can_bombard());
        let overland = (wave.units - wave.landed).only(|unit| unit.domain() != Domain::Sea);
        *wave = Wave { landed: ashore, ..Wave::of(overland + ashore + ships) };
        defender.waves[0].units = defender.waves[0].units - scrambled;
        (defender.fleet, defender.scramble, defender.scrambled) = Default::default();
        battle
    }

    /// The land battle, if every transport gets through.
    pub fn best_landing(&self, scrambled: Stack) -> Self {
        self.on_land(scrambled, self.troops_at_best().ashore)
    }

    /// Kamikazes make one too, and so stop a bombardment.
    pub fn has_sea_battle(&self, scrambled: Stack) -> bool {
        let fleet = self.armies.attacker.fleet_units();
        self.is_opposed_at_sea(scrambled)
            || self.armies.defender.kamikazes.iter().any(|it| it.dice > 0 && fleet[it.target] > 0)
    }

    /// Whether a unit that has won here is still here in the enemy's turn.
    pub fn stays(&self, unit: Unit) -> bool {
        match self.theatre {
            Theatre::Land => unit.domain() == Domain::Land,
            Theatre::Sea => unit != Unit::Bomber,
        }
    }

    /// The counter-attack, against a defender that has at most those of the attacker's units that stay.
    pub fn counter_attack(&self) -> Option<Self> {
        let mut attacker = self.counter.clone()?;
        attacker.technologies.extend(&self.armies.defender.technologies);
        let occupiers = Wave::of(self.fighting_units(Side::Attacker).only(|unit| self.stays(unit)));
        let technologies = self.armies.attacker.technologies.clone();
        let defender = Army { waves: vec![occupiers], technologies, ..Army::default() };
        // The players have changed places, and a list was made for other units.
        let losses = Sides::from_fn(|side| match &self.losses[side.enemy()] {
            policy if [Losses::CHEAPEST, Losses::Weakest].contains(policy) => policy.clone(),
            _ => Losses::Good,
        });
        let typed_aim = Some(Aim::Take).filter(|_| self.theatre == Theatre::Sea);
        Some(Self { losses, typed_aim, ..self.plain(self.theatre, Sides { attacker, defender }) })
    }

    /// Another battle with the same edition and dice, and no other option.
    fn plain(&self, theatre: Theatre, armies: Sides<Army>) -> Self {
        Self {
            edition: self.edition,
            low_luck: self.low_luck,
            theatre,
            armies,
            losses: Sides::from_fn(|_| Losses::Good),
            cargo_losses: Losses::Good,
            spares_carriers: Sides::default(),
            keep_land: None,
            rounds: None,
            retreat_at: None,
            retreat: None,
            retreat_at_lead: None,
            territory: None,
            typed_aim: None,
            submerge: None,
            counter: None,
            covers_a_landing: false,
            occupiers: Forces::new(),
        }
    }
}
