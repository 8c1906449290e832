//! Where the battle is, which takes both sides' lines to tell.

use super::items::{Items, Kinds};
use crate::games::axis_and_allies::rules::{Domain, Theatre, Unit};
use crate::games::sides::{Side, Sides};

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    /// Of the last battle, if there are two.
    pub theatre: Theatre,
    /// Whether the line opens with a fleet, whose battle comes before a landing.
    pub has_fleet: Sides<bool>,
    /// How many waves the attacker has after any fleet.
    pub waves: usize,
}

impl Layout {
    pub fn alone(theatre: Theatre) -> Self {
        Self { theatre, has_fleet: Sides::default(), waves: usize::MAX }
    }

    pub fn of(sides: Sides<&Items>) -> Self {
        let stages = sides.attacker.stages().len();
        match fleets(sides) {
            Some(has_fleet) => Self { theatre: Theatre::Land, has_fleet, waves: stages - 1 },
            None => Self { waves: stages, ..Self::alone(theatre(sides)) },
        }
    }
}

/// `None` unless a sea battle comes before a landing.
fn fleets(sides: Sides<&Items>) -> Option<Sides<bool>> {
    let stages = Sides::from_fn(|side| sides[side].stages());
    let Sides { attacker, defender } = Sides::from_fn(|side| Kinds::of(stages[side][0]));
    let has_troops = Side::BOTH.iter().any(|side| sides[*side].kinds().has(Domain::Land));
    if stages.attacker.len() == 1 || attacker.has(Domain::Land) || !has_troops {
        return None;
    }
    let has_ships = attacker.has(Domain::Sea);
    let defends_at_sea = !defender.has(Domain::Land)
        && (defender.has(Domain::Sea) || (has_ships && stages.defender.len() > 1));
    // `1 bb, 2 ftr then 4 inf` is two waves on land, the first with a ship offshore.
    let could_be_a_wave = attacker.has(Domain::Air)
        && !attacker.any(|unit| unit.domain() == Domain::Sea && !unit.can_bombard())
        && !sides.attacker.has_units(|units| units.is_landed)
        && !sides.defender.has_units(|units| units.may_scramble);
    (defends_at_sea || (has_ships && !could_be_a_wave))
        .then_some(Sides { attacker: true, defender: defends_at_sea })
}

/// A battle is at sea if it has ships, and any troops in it are cargo.
fn theatre(sides: Sides<&Items>) -> Theatre {
    let is_at_sea = |side: Side| {
        let enemy = sides[side.enemy()].kinds();
        sides[side].kinds().has_ships_and_no_troops()
            && (!enemy.has(Domain::Land) || enemy.has_troops_and_transports())
    };
    // An attacker's troops may be landing on those planes, if it has no ship that rules that out.
    let is_cargo_against_planes = |side: Side| {
        let (own, enemy) = (sides[side].kinds(), sides[side.enemy()].kinds());
        let cannot_be_offshore = |unit: Unit| {
            unit.domain() == Domain::Sea && unit != Unit::Transport && !unit.can_bombard()
        };
        own.has_troops_and_transports()
            && enemy.has(Domain::Air)
            && !enemy.any(|unit| unit.domain() != Domain::Air)
            && (side == Side::Defender
                || own.any(cannot_be_offshore)
                || sides.defender.has_units(|units| units.may_scramble))
    };
    if Side::BOTH.into_iter().any(|side| is_at_sea(side) || is_cargo_against_planes(side)) {
        Theatre::Sea
    } else {
        Theatre::Land
    }
}
