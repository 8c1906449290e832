//! The battles that a landing or a counter-attack is made of, each as a question of its own.

use super::rules::{Army, Domain, Losses, Order, Side, Sides, Stack, Theatre, Unit, Wave, take};
use super::{Aim, Question};

const UNITS_A_TRANSPORT: u16 = 2;

/// The fleet that carries the troops, after its sea battle. Its `warships` are cruisers and
/// battleships, which each have room for a marine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convoy {
    Sunk,

    Afloat { transports: u16, warships: u16, clears: bool },
}

/// The fate of the units that came by sea. The rest of them stay aboard.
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
        let may_pass = self.rules().landings_pass_submarines;
        let blocks = |unit| !(may_pass && matches!(unit, Unit::Submarine | Unit::Transport));
        !(self.armies.defender.fleet_units().only(blocks) + scrambled).is_empty()
    }

    /// The sea battle before a landing. It is fought to the end.
    pub fn at_sea(&self, scrambled: Stack) -> Self {
        let mut armies = self.armies.each_ref().map(|army| Army {
            waves: vec![army.fleet.unwrap_or_default()],
            scrambled: army.scrambled,
            kamikazes: army.kamikazes.clone(),
            technologies: army.technologies.clone(),
            is_stranded: army.is_stranded,
            ..Army::default()
        });
        let Army { waves, scrambled: at_sea, .. } = &mut armies.defender;
        let is_opposed = self.is_opposed_at_sea(scrambled);
        waves[0].units = (waves[0].units + scrambled).only(|_| is_opposed);
        *at_sea = *at_sea + scrambled;
        Self {
            losses: self.losses.clone(),
            submerge: self.submerge,
            spares_carriers: self.spares_carriers,
            typed_aim: self.aim().or(Some(Aim::Take)),
            covers_a_landing: true,
            ..self.plain(Theatre::Sea, armies)
        }
    }

    /// Each side's order of loss in each battle: at sea, and then in each wave.
    pub fn orders(&self) -> Sides<Vec<Order>> {
        let at_sea = self.has_fleets().then(|| self.at_sea(self.armies.defender.scramble));
        Sides::from_fn(|side| {
            let battles = at_sea.iter().chain([self]);
            let waves = battles.flat_map(|it| (0..it.waves().len()).map(move |wave| (it, wave)));
            waves.map(|(battle, wave)| battle.order(side, &battle.wave(side, wave))).collect()
        })
    }

    /// Every convoy that the sea battle could leave.
    pub fn convoys(&self) -> Vec<Convoy> {
        let fleet = self.armies.attacker.fleet_units();
        let mut convoys = Vec::new();
        for transports in (0..=fleet[Unit::Transport]).rev() {
            for warships in (0..=fleet.only(Unit::can_bombard).total()).rev() {
                let afloat = |clears| Convoy::Afloat { transports, warships, clears };
                convoys.extend([true, false].map(afloat));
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
            lost[run.unit] += take(&mut to_lose, run.count.min(cargo[run.unit] - lost[run.unit]));
        }
        Troops { ashore: if clears { wave.landed - lost } else { Stack::default() }, lost }
    }

    /// The fate of the troops if the fleet is unopposed.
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
        Self { low_luck: self.low_luck, ..Self::new(self.edition, theatre, armies) }
    }
}
